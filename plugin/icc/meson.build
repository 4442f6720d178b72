icc_deps = [core_dep, dependency('openmp'), dependency('lcms2', include_type: 'system'), cc.find_library('m')]
icc_lib = static_library('icc', 'conversion.c', 'icc.c', dependencies: icc_deps)
icc_dep = declare_dependency(link_with: icc_lib, include_directories: '.', dependencies: icc_deps)
