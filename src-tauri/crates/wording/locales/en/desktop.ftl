## The native menus

menu-file = File
menu-edit = Edit
menu-test = Test
menu-view = View
menu-window = Window
menu-help-menu = Help
menu-new_test = New test
menu-open = Open…
menu-export = Export…
menu-ask = Ask someone to test…
menu-settings = Settings…
menu-quit = Quit
menu-close = Close window
menu-minimize = Minimize
menu-hide = Hide Burstscope
menu-undo = Undo
menu-redo = Redo
menu-cut = Cut
menu-copy = Copy
menu-paste = Paste
menu-select_all = Select all
menu-search = Search history
menu-run_again = Test again
menu-upload = Test an upload…
menu-just_me = Is it just me?
menu-zoom_in = Zoom in
menu-zoom_out = Zoom out
menu-zoom_reset = Actual size
menu-help = Burstscope help
menu-save_log = Save the log…
menu-about = About Burstscope

## Starting

start-no-display = The window cannot open, because there is no display. Start it from a desktop, or use the command line: burstscope --help
start-failed = The window cannot open: { $why }

## Signing in

certificate-from-store = This computer's certificate that the site accepts

## Sending back

mail-attach = Please attach the file { $file } before you send this.

## The administrator's preset

preset-at-line = { $file }, line { $number }: { $why }
preset-in-file = { $file }: { $why }
preset-unreadable = it cannot be read ({ $text }).
preset-too-large = it is larger than { $text } KB.
preset-encoding = some letters cannot be read; save it as UTF-8.
preset-no-equals = write each setting as name = value.
preset-unknown-name = “{ $text }” is not a setting. The settings are { $names }.
preset-twice = “{ $text }” is set twice.
preset-mail = “{ $text }” is not one mail address.
preset-name-alone = helpdesk_name needs a helpdesk_address.
preset-site = compare_with must be one http or https address, without a password or token.
preset-host = “{ $text }” is neither a host's name nor a domain such as *.corp.example. Leave out any port or path.
preset-language = “{ $text }” is not a language of Burstscope. Use en or zh-CN.
preset-absent = There is no such file, so nothing is preset.
preset-needs-second = give a second address, since the administrator's preset names no site to compare with
