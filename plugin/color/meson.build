color_deps = [core_dep, dependency('lcms2', include_type: 'system'), cc.find_library('m')]
color_lib = static_library('icc', 'conversion.c', 'icc.c', dependencies: color_deps)
color_dep = declare_dependency(link_with: color_lib, include_directories: '.', dependencies: color_deps)
