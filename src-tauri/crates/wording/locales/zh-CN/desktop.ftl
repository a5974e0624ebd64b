## The native menus

menu-file = 文件
menu-edit = 编辑
menu-test = 测试
menu-view = 查看
menu-window = 窗口
menu-help-menu = 帮助
menu-new_test = 新建测试
menu-open = 打开…
menu-export = 导出…
menu-ask = 请别人测试…
menu-settings = 设置…
menu-quit = 退出
menu-close = 关闭窗口
menu-minimize = 最小化
menu-hide = 隐藏 Burstscope
menu-undo = 撤销
menu-redo = 重做
menu-cut = 剪切
menu-copy = 复制
menu-paste = 粘贴
menu-select_all = 全选
menu-search = 搜索历史记录
menu-run_again = 再测一次
menu-upload = 测试上传…
menu-just_me = 只有我慢吗？
menu-zoom_in = 放大
menu-zoom_out = 缩小
menu-zoom_reset = 实际大小
menu-help = Burstscope 帮助
menu-save_log = 保存日志…
menu-about = 关于 Burstscope

## Starting

start-no-display = 没有可用的显示器，无法打开窗口。请从桌面启动，或使用命令行：burstscope --help
start-failed = 无法打开窗口：{ $why }

## Signing in

certificate-from-store = 这台电脑上该网站接受的证书

## Sending back

mail-attach = 发送前请附上文件 { $file }。

## The administrator's preset

preset-at-line = { $file } 第 { $number } 行：{ $why }
preset-in-file = { $file }：{ $why }
preset-unreadable = 无法读取（{ $text }）。
preset-too-large = 文件超过 { $text } KB。
preset-encoding = 有些字符无法识别，请以 UTF-8 编码保存。
preset-no-equals = 请把每项设置写成“名称 = 值”。
preset-unknown-name = 没有“{ $text }”这项设置。可用的设置有 { $names }。
preset-twice = “{ $text }”设置了两次。
preset-mail = “{ $text }”不是单个邮件地址。
preset-name-alone = 设置 helpdesk_name 时还需要 helpdesk_address。
preset-site = compare_with 必须是一个 http 或 https 地址，且不含密码或令牌。
preset-host = “{ $text }”既不是主机名，也不是 *.corp.example 这样的域。请去掉端口和路径。
preset-language = Burstscope 没有“{ $text }”这种语言。请使用 en 或 zh-CN。
preset-absent = 没有这个文件，因此没有任何预设。
preset-needs-second = 管理员的预设没有指定用于对比的网站，请给出第二个地址
