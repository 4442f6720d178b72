executable('stages', 'stages.c', dependencies: [core_private_deps, picture_files_dep])
