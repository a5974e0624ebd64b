browsing-notice = Burstscope 将在浏览器中加载这个页面
    .why = 页面慢往往是因为它在等待某个脚本、图片或数据，只有浏览器才能看出这一点。
    .hosts = 与平时访问一样，页面会联系其中提到的所有主机，包括广告和统计服务。
    .profile = 已安装的 Edge 或 Chrome 会以临时配置启动，用完即删。您自己的标签页、密码和历史记录不受影响。
    .security = 安全软件可能会提示有其他程序在控制浏览器。
    .once = 同意之后不会再询问。
    .agree = 加载页面
    .decline = 只下载
browsing-starting = 正在启动浏览器…
browsing-cold = 正在加载页面…
browsing-over_http3 = 正在像您自己的浏览器那样用 HTTP/3 加载…
browsing-contrast = 正在换一种方式加载以作比较…
browsing-waiting = 页面正在等待 { $host }…
browsing-warm = 正在利用缓存再次加载…
browsing-without_host = 正在屏蔽 { $host } 后再次加载，以确认它是不是原因…
browsing-alone = 正在单独测试发往 { $host } 的请求…
browsing-signing_in = 请在打开的浏览器中登录
    .text = 像平时一样登录即可。之后 Burstscope 会重新加载页面并测量。在关闭 Burstscope 之前，它的测试都保持登录，但不会保存任何登录信息。
    .button = 立即测量
    .hint = 如果测试没有自动继续，或者不需要登录，请按此按钮。
browsing-preparing = 请在打开的浏览器中做好准备
    .text = 如果要求登录，请先登录。然后一直操作到变慢的那次点击之前，先不要点，回到这里。
    .button = 开始录制
    .hint = 按下之前不会测量任何内容。
browsing-recording = 正在录制：{ $kind ->
        [saving] 请现在保存
       *[clicking] { $name ->
            [none] 请现在执行那次很慢的点击
           *[other] 请现在点击“{ $name }”
        }
    }
    .text = 像平时一样在浏览器中操作，等到结果出现，然后回到这里。
    .button = 完成
    .hint = 如果点击了多次，将解释耗时最长的那一次。
browsing-requests = { $count } 个请求
load-whole-page = 加载整个页面
sign-in-first = 先登录
test-opening = 测试打开页面
record-action = 录制操作
    .meaning = 适用于页面打开正常、但其中某次点击很慢的情况。
