# Also gives the targets motley-pot and motley-update-po.
import('i18n').gettext('motley', preset: 'glib')
