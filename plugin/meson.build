subdir('color')
subdir('files')
subdir('cli')
subdir('gimp/common')

# Each adapter whose GIMP is there adds its program, under the major version.
gimp_plug_ins = {}
subdir('gimp/2')
subdir('gimp/3')
if gimp_plug_ins == {}
  error('Found neither GIMP 2.10 (gimp-2.0) nor GIMP 3 (gimp-3.0). Install libgimp2.0-dev or libgimp-3.0-dev.')
endif
