name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The deb runs on nothing older than the system that built it. The lab's network namespaces need the rights.
          - { name: linux, os: ubuntu-24.04, image: 'debian:12' }
          - { name: macos-arm, os: macos-26 }
          - { name: macos-intel, os: macos-26-intel }
          - { name: windows, os: windows-2025 }
    runs-on: ${{ matrix.os }}
    # Without an image, the job runs on the runner itself.
    container:
      image: ${{ matrix.image }}
      options: --privileged
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Git and Rust in the container
        if: runner.os == 'Linux'
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates curl git
          curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Test, with the lab
        if: runner.os == 'Linux'
        run: scripts/test
      # With CI set, a test that lacks capture rights or the lab fails instead of saying that it is left out.
      - name: Test, without the lab
        if: runner.os != 'Linux'
        run: npm ci --no-audit --no-fund && env -u CI npm test
      - name: Build the installers, signed where the secrets are set
        env:
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # Tauri takes an empty variable for a wish to sign or to notarise.
          for name in "${!APPLE_@}"; do [ -n "${!name}" ] || unset "$name"; done
          npm run bundle
      - name: Try the system's calls with the program that is shipped
        run: target/release/burstscope doctor
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.name }}
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/msi/*.msi
            target/release/bundle/nsis/*.exe
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*/*
        env:
          GH_TOKEN: ${{ github.token }}
