name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: scripts/build-native
      - uses: actions/upload-artifact@v4
        with:
          name: inroad-${{ matrix.system }}
          path: target/dist
          if-no-files-found: error
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: scripts/build-dotnet
      - uses: actions/upload-artifact@v4
        with:
          name: inroad-c-and-dotnet-${{ matrix.system }}
          path: |
            target/c
            target/dotnet
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/build-web
      - uses: actions/upload-artifact@v4
        with:
          name: inroad-web
          path: |
            target/web/inroad.tgz
            target/web/playground.html
          if-no-files-found: error
