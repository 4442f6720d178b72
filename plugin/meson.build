subdir('cli')
subdir('gimp2')
