# The same test with one thing changed.

so-far = 目前：{ $total }。{ $title }。按 Ctrl-C 可就此结束测试。
waiting-for = 正在等待 { $host }
contrasting = 正在尝试通往网站的另一条路
way-address = { $which ->
        [usual] 用服务器 { $address }
       *[other] 换用另一台服务器（{ $address }）
    }
way-family = 走 { $family }
way-quic = { $which ->
        [usual] 用 HTTP/3
       *[other] 不用 HTTP/3
    }
way-site = { $which ->
        [usual] 从本网站下载
       *[other] 从 { $host } 下载
    }
contrast-headline = { $other }，只需 { $quick }，而不是 { $slow }
contrast-quicker = 两种方式轮流测试，其中一种每次都快得多。在慢的那种方式上，延迟看起来像是{ $cause ->
        [link_capacity] 某段链路太窄
       *[other] { $symptom }
    }。
contrast-alike = { $other }，并没有稳定地变快。
contrast-site = { $other }，同样多的数据需要 { $quick }，而这里用了 { $slow }。
proof-turns = 两种方式轮流测试的结果

cause-slow_address = 网站的一个地址比另一个慢得多
    .phrase = 一个很慢的地址
    .summary = { $party ->
        [server] 网站有多台服务器，{ -your }电脑被分到了较慢的一台。
       *[other] 网站可以通过 IPv6 和 IPv4 访问，{ -your }电脑走的是慢的那条路。
    }
    .next = { $party ->
        [server] 请把这份报告发给网站管理员，其中写明了慢的地址。
       *[other] 请把这份报告交给 IT 人员，他们可以让这台电脑改走快的那条路，或请运营商修复慢的那条。
    }
    .remedy =
        多台服务器中的一台：把它的地址从 DNS 或负载均衡中移除，并把它的负载和设置与其他服务器比较。
        某一个地址族：检查该地址族的路由上是否有隧道、较小的 MTU 或过滤设备。修复之前，让本网络优先使用另一个地址族。
    .check = 分别用这两个地址，从这里和从另一个网络测试网站。慢的服务器从哪里访问都慢，慢的路由则不然。
cause-slow_quic = 页面用 HTTP/3 时慢得多
    .phrase = 很慢的 HTTP/3
    .summary = 浏览器对这个网站使用 HTTP/3（QUIC），而途中有东西拖慢了它。
    .next = 请把这份报告交给 IT 人员，他们可以在浏览器中关闭 HTTP/3，或向运营商询问它为什么慢。
    .remedy =
        在防火墙、VPN 和运营商处检查 UDP 443 端口是否有限速或防洪泛保护。
        修复之前，把浏览器策略 QuicAllowed 设为 false，或直接拒绝 UDP 443 端口，让浏览器立即改用 TCP。
    .check = 在浏览器的实验选项（enable-quic）中关闭 QUIC 后加载页面。页面应当变快；如果用时不变，则说明判断有误。
