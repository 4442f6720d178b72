# Builds the packages for a tag, and attaches them to a draft release. It has never been run: only actionlint has checked it.
name: Packages

on:
  push:
    tags: ['*']

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        debian: ['12', '13']
    container: debian:${{ matrix.debian }}
    env:
      DEBIAN: ${{ matrix.debian }}
    steps:
      - run: apt-get update -q && apt-get install -q -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - run: ./bootstrap deb && ./bootstrap folder
      - name: Name each file after its system
        run: |
          mkdir packages
          for file in dist/*.deb dist/*.tar.gz; do mv "$file" "packages/debian$DEBIAN-${file#dist/}"; done
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.debian }}
          path: packages

  windows:
    runs-on: ubuntu-24.04
    # Debian, whose apt names the mirror for the chroot, with the right to mount there.
    container:
      image: debian:13
      options: --privileged
    steps:
      - run: apt-get update -q && apt-get install -q -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./bootstrap test-long windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*.zip

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: packaging/macos/build
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*.zip

  release:
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Motley $GITHUB_REF_NAME" --notes 'See CHANGELOG.md.' packages/*
