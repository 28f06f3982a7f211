---
# Fails if parloom.plan is out of date, the output differs, or the program is
# no longer faster. Set the repository variable PARLOOM_DEB to the address of
# Parloom's Debian package, and put in your own training and build commands.
name: Parloom
"on": [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install Parloom
        env:
          PARLOOM_DEB: ${{ vars.PARLOOM_DEB }}
        run: |
          apt-get update
          apt-get install -y ca-certificates curl make
          curl -fsSL "$PARLOOM_DEB" -o /tmp/parloom.deb
          apt-get install -y /tmp/parloom.deb
      - name: Check
        run: parloom check --junit parloom.xml --train './app 1000000' -- make
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: parloom
          path: parloom.xml
