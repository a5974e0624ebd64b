name: Build

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      signs:
        description: Sign and notarise the Mac app, where the secrets are set
        type: boolean

permissions:
  contents: read

concurrency:
  group: build-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    name: ${{ matrix.name }}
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
    env:
      # The TLS library's assembly comes ready-made, so that Windows needs no NASM.
      AWS_LC_SYS_PREBUILT_NASM: '1'
    steps:
      - name: Install Git, Rust and a browser in the container
        if: runner.os == 'Linux'
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates chromium curl git
          curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Install the libraries
        id: libraries
        run: sh scripts/setup.sh

      # The installers come first, so that a test that fails or hangs still leaves them to try.
      - name: Build the installers
        env:
          APPLE_CERTIFICATE: ${{ inputs.signs && secrets.APPLE_CERTIFICATE || '' }}
          APPLE_CERTIFICATE_PASSWORD: ${{ inputs.signs && secrets.APPLE_CERTIFICATE_PASSWORD || '' }}
          APPLE_SIGNING_IDENTITY: ${{ inputs.signs && secrets.APPLE_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ inputs.signs && secrets.APPLE_ID || '' }}
          APPLE_PASSWORD: ${{ inputs.signs && secrets.APPLE_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ inputs.signs && secrets.APPLE_TEAM_ID || '' }}
        run: |
          # Tauri takes an empty variable for a wish to sign or to notarise.
          for name in "${!APPLE_@}"; do [ -n "${!name}" ] || unset "$name"; done
          npm run bundle
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.name }}
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/msi/*.msi
            target/release/bundle/nsis/*.exe
          if-no-files-found: error

      # Each of these runs whatever became of the others.
      - name: Try the system's calls and its browser, with the program that is shipped
        if: ${{ !cancelled() && hashFiles('target/release/burstscope', 'target/release/burstscope.exe') != '' }}
        run: target/release/burstscope doctor
      - name: Test, with the lab
        if: ${{ !cancelled() && steps.libraries.outcome == 'success' && runner.os == 'Linux' }}
        run: scripts/test
      # With CI set, a test that lacks capture rights or the lab fails instead of saying that it is left out.
      - name: Test on macOS
        if: ${{ !cancelled() && steps.libraries.outcome == 'success' && runner.os == 'macOS' }}
        run: env -u CI scripts/test
      - name: Test on Windows
        if: ${{ !cancelled() && steps.libraries.outcome == 'success' && runner.os == 'Windows' }}
        shell: cmd
        run: |
          set CI=
          scripts\test.cmd --no-fail-fast
