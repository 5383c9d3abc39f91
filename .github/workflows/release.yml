name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: tossup }
          - { os: macos-latest, name: macos-aarch64, program: tossup }
          - { os: windows-latest, name: windows-x86_64, program: tossup.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --locked --release
      - name: Pack the program with its manual page and completions
        env:
          PROGRAM: target/release/${{ matrix.program }}
          FOLDER: tossup-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          mkdir -p "$FOLDER/completions"
          cp "$PROGRAM" README.md LICENSE "$FOLDER"
          "$PROGRAM" man >"$FOLDER/tossup.1"
          for shell in bash zsh fish powershell; do
            "$PROGRAM" completions "$shell" >"$FOLDER/completions/tossup.$shell"
          done
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
