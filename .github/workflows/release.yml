name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Check the tag against the version in Cargo.toml
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $version."
            exit 1
          fi

  checks:
    needs: version
    uses: ./.github/workflows/checks.yml

  build:
    needs: checks
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, program: tossup }
          - { os: macos-latest, target: aarch64-apple-darwin, program: tossup }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: tossup.exe }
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
      - name: Pack the program with its docs, manual page and completions
        env:
          PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
          # cargo-binstall looks for this name, for the archive and for the folder in it.
          FOLDER: tossup-${{ matrix.target }}-${{ github.ref_name }}
        run: |
          mkdir -p "$FOLDER/completions"
          cp -R "$PROGRAM" README.md CHANGELOG.md LICENSE assets docs examples "$FOLDER"
          "$PROGRAM" man >"$FOLDER/tossup.1"
          # Each shell looks for its own name.
          "$PROGRAM" completions bash >"$FOLDER/completions/tossup"
          "$PROGRAM" completions zsh >"$FOLDER/completions/_tossup"
          "$PROGRAM" completions fish >"$FOLDER/completions/tossup.fish"
          "$PROGRAM" completions powershell >"$FOLDER/completions/_tossup.ps1"
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: "*.tar.gz"

  page:
    needs: checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/tossup.html

  # cargo-binstall finds a release through the crate's `repository`, which only this run knows.
  crate:
    needs: [build, page]
    runs-on: ubuntu-latest
    env:
      HAS_A_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v7
      - run: sed -i "/^\[package\]/a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml
      - run: cargo package --locked --allow-dirty --no-verify
      - uses: actions/upload-artifact@v7
        with:
          name: crate
          path: target/package/*.crate
      - if: env.HAS_A_TOKEN == 'true'
        run: cargo publish --locked --allow-dirty --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  publish:
    needs: crate
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz ./*.crate tossup.html --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
