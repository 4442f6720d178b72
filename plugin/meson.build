subdir('cli')
subdir('flow')
subdir('gimp2')
