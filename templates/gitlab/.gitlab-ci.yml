---
# Fails if parloom.plan is out of date, the output differs, or the program is
# no longer faster. Set the CI/CD variable PARLOOM_DEB to the address of
# Parloom's Debian package, and put in your own training and build commands.
parloom-check:
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y ca-certificates curl make
    - curl -fsSL "$PARLOOM_DEB" -o /tmp/parloom.deb
    - apt-get install -y /tmp/parloom.deb
  script:
    - parloom check --junit parloom.xml --train './app 1000000' -- make
  artifacts:
    when: always
    reports:
      junit: parloom.xml
