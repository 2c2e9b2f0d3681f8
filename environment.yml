# All that scopelings needs, with no root:
#   conda env create -f environment.yml && conda activate scopelings
name: scopelings
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - make
  - mold
  - pkg-config
  - patch
  - diffutils
  - fmt
  - gtest
  - gmock
  - cpp-httplib
  - libsqlite
  - zlib
  - nlohmann_json
  - libarchive
  # For selftest and grade.
  - python
  - bubblewrap
