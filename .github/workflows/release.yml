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
          - { os: ubuntu-latest, name: linux-x86_64, target: x86_64-unknown-linux-musl, program: tossup }
          - { os: macos-latest, name: macos-aarch64, target: aarch64-apple-darwin, program: tossup }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc, program: tossup.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add ${{ matrix.target }}
      - run: cargo build --locked --release --target ${{ matrix.target }}
        env:
          # Then it needs no Visual C++ runtime. The musl target is static already.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - name: Pack the program with its manual page and completions
        env:
          PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
          FOLDER: tossup-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          mkdir -p "$FOLDER/completions"
          cp "$PROGRAM" README.md LICENSE "$FOLDER"
          "$PROGRAM" man >"$FOLDER/tossup.1"
          # Each shell looks for its own name.
          "$PROGRAM" completions bash >"$FOLDER/completions/tossup"
          "$PROGRAM" completions zsh >"$FOLDER/completions/_tossup"
          "$PROGRAM" completions fish >"$FOLDER/completions/tossup.fish"
          "$PROGRAM" completions powershell >"$FOLDER/completions/_tossup.ps1"
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/tossup.html

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz tossup.html --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
