# GIMP and libvips both depend on these libraries already, but for gexiv2, which only GIMP does.
files_deps = [core_dep, math_dep, dependency('zlib')]
foreach name, version : {'gexiv2': '0.14', 'lcms2': '2', 'libjpeg': '1', 'libtiff-4': '4'}
  files_deps += dependency(name, version: '>=' + version, include_type: 'system')
endforeach
files_lib = static_library('files', 'container.c', 'metadata.c', 'paintable.c', 'stamp.c', dependencies: files_deps)
files_dep = declare_dependency(link_with: files_lib, include_directories: '.', dependencies: files_deps)
