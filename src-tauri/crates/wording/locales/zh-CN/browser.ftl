# 在已安装的浏览器中加载页面。

-record-it = 要测试整个页面，请在您自己的浏览器中录制，再用 Burstscope 打开该文件。Chrome 和 Edge 在 chrome://net-export 录制；Firefox 和 Safari 在开发者工具的“网络”页保存 HAR。

failure-no_browser = 没有找到 Edge、Chrome 或 Chromium
    .advice = 没有浏览器时，只能下载页面地址本身，无法测试它所等待的脚本、图片和数据。
    .advice-more = { -record-it }已查找：{ $detail }
failure-browser_forbidden = 您的单位不允许 Burstscope 使用浏览器
    .advice = 策略 { $detail } 禁止这样做，因此只能下载页面地址本身，无法测试它所等待的脚本、图片和数据。
    .advice-more = { -record-it }
failure-browser_failed = 浏览器停止了工作
    .advice = 它没有启动，或者崩溃了（{ $detail }）。
    .advice-step = 请重试。
    .advice-more = { -record-it }
failure-browser_closed = 测试结束前浏览器被关闭了
    .advice = 请重新测试，并让浏览器窗口保持打开。
    .advice-more = 测试完成后 Burstscope 会自行关闭它。
failure-page_forbidden = 您单位的浏览器不允许打开这个页面
    .advice = 有策略在浏览器中屏蔽了 { $detail }，或只允许通过 HTTPS 访问它。
    .advice-ask = 如有需要，请咨询 IT 人员。
failure-certificate_choice = 网站要求您选择一张证书
    .advice = { $detail } 向浏览器索要您的证书，但当时没有人来选择。
    .advice-more = 请重新测试并先登录（--sign-in）。届时浏览器会显示出来并询问您。
failure-nothing_recorded = 没有录到任何内容
    .advice = 录制期间页面没有发出请求，也没有长时间运算。
    .advice-more = 请先开始录制，再在 Burstscope 打开的浏览器中执行缓慢的操作。

caveat-only_document = 这个地址是一个页面，但只下载了页面本身的文本。
    .more = 浏览器还要等待的脚本、图片和数据没有测试。
caveat-not_a_page = 这个地址是文件而不是页面，因此按单个下载进行了测试。
caveat-sign_in_page = 收到的内容像是登录表单或人机验证。
    .more = 如果确实如此，其后的页面并未测试：请先登录再重新测试。
caveat-signed_in = 在登录之后测量，使用该会话的 Cookie，缓存为空。
caveat-page_dialogs = 页面弹出了 { $count } 个消息框，均已立即关闭。用户实际使用时需要先作答。
caveat-page_pop_ups = 页面试图打开 { $count } 个其他窗口，它们不在测试范围内。
caveat-page_download = 页面发起了一个下载，已被拒绝，不在测试范围内。

browser-notice = 页面将在使用临时配置的浏览器中加载多次；带令牌的地址只加载一次。每次都与平时访问一样，会联系页面中提到的所有主机，并执行页面本身的操作。
browser-stage-starting = 正在启动浏览器
browser-stage-cold = 正在加载页面
browser-stage-over_http3 = 正在像您自己的浏览器那样用 HTTP/3 加载
browser-stage-contrast = 正在换一种方式加载以作比较
browser-stage-warm = 正在利用缓存再次加载
browser-stage-without_host = 正在屏蔽 { $host } 后加载
browser-stage-alone = 正在单独测试缓慢的请求
browser-stage-signing_in = 请在打开的浏览器中登录。测试会自动继续，也可以在此按回车键继续。
browser-stage-preparing = 请在打开的浏览器中转到缓慢操作开始的位置，然后在此按回车键。
browser-stage-recording = 正在录制。请在浏览器中执行缓慢的操作，等到结果出现后在此按回车键。
