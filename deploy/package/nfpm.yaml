# The script "build" sets the variables, and runs nfpm beside the unpacked tarball.
name: blobworld
arch: ${ARCH}
version: ${DEBIAN_VERSION}
version_schema: none
section: graphics
priority: optional
maintainer: The Blobworld authors
homepage: https://github.com/blobworld/blobworld
license: Apache-2.0
description: |-
  region search for photo libraries
  Blobworld indexes a folder, an S3 bucket or the assets of a DAM, and finds
  photos by the colour, texture, position and shape of their regions. It has
  a web page, a REST API and a command line.
# The binary needs the libraries that it was built on, or newer ones.
depends:
  - libc6 (>= ${LIBC_VERSION})
  - libvips42 (>= ${VIPS_VERSION}) | libvips42t64 (>= ${VIPS_VERSION})
  - libglib2.0-0 | libglib2.0-0t64
  - liblcms2-2
  - ca-certificates
  - passwd
# Newer releases ship the HEIC and AVIF codecs apart from libheif.
recommends:
  - libheif-plugin-libde265
  - libheif-plugin-dav1d
contents:
  - src: tree/blobworld
    dst: /usr/bin/blobworld
  - src: tree/systemd/blobworld.service
    dst: /lib/systemd/system/blobworld.service
  - src: tree/systemd/environment
    dst: /etc/blobworld/environment
    type: config
    file_info: {mode: 0600} # it holds keys, and systemd reads it as root
  - src: tree/*.md
    dst: /usr/share/doc/blobworld/
  - src: tree/docs
    dst: /usr/share/doc/blobworld/docs
    type: tree
  - src: tree/LICENSE
    dst: /usr/share/doc/blobworld/copyright
  - src: tree/THIRD-PARTY-LICENSES
    dst: /usr/share/doc/blobworld/THIRD-PARTY-LICENSES
  - src: completion.bash
    dst: /usr/share/bash-completion/completions/blobworld
scripts:
  postinstall: package/postinst
  preremove: package/prerm
  postremove: package/postrm
