# 五秒钟就能读完的结论。图表上方的全部文字要尽量短。

## 以原因作标题。$who 是问题所在的机器。
## 这里没有的原因用它的名称；没有 .sentence 时用其说明的第一句。
## 已由探测定位的原因用带位置的名称，且只用 .anywhere 这一句。

who-client = { -This }电脑
who-server = 服务器
who-server-or-proxy = { $site } 或代理
who-unknown = 途中的某个设备

brief-send_window = { $who } 每次发得太少
    .sentence = 它每次最多发送 { $window } 就等待确认，线路再快也只有约 { $ceiling }。
brief-receive_window = { $who } 每次收得太少
    .sentence = 它每次只接收 { $window }，发送方只好等待，速度超不过 { $ceiling }。
brief-no_window_scaling = 有一项网络设置没有开启
    .sentence = 没有窗口缩放，每次只能传 64 KB，速度超不过 { $ceiling }。
brief-http2_window = HTTP/2 的一项设置放行得太少
    .sentence = 每次只能传约 { $window }，速度超不过 { $ceiling }。
brief-receiver_stall = { $who } 来不及接收
    .sentence = 它共有 { $duration } 停止接收数据，而网络一直空闲。
brief-sender_pacing = { $who } 自己发得慢
    .sentence = { $duration ->
        [none] 它以 { $speed } 发送，而网络还能更快。
       *[other] 它 { $count } 次扣住小段数据不发，共耽误 { $duration }。
    }
brief-link_capacity = 线路已达到最高速度
    .anywhere = 它最多约为 { $line }，这是上限，不是故障。
brief-packet_loss =
    .anywhere = { $loss } 的数据要重发，每次丢包都使传输变慢。
brief-server_wait = { $who } 应答慢
    .sentence = 它收到请求后沉默了 { $duration }，其中只有 { $expected } 是距离所需。
brief-slow_tls = 与 { $site } 的加密握手慢
brief-slow_dns = 解析 { $site } 很慢
brief-redirects = { $site } 先重定向才应答
brief-connect_retry = { $site } 起初没有应答
    .sentence = 连接请求在 { $duration } 后重发才得到应答。
brief-ipv6_fallback = { $site } 的 IPv6 没有应答
    .sentence = IPv6 白白试了 { $duration }，之后才用 IPv4 连上。
brief-policer =
    .sentence = 途中有设备只放行 { $speed }，其余的都丢弃。
brief-middlebox =
    .sentence = { $rounds ->
        [none] 病毒扫描、网页过滤之类的设备为它花了 { $duration }。
       *[other] 防火墙之类的设备破坏了连接，数据因此用了 { $duration }。
    }
brief-vpn_detour =
    .sentence = 每次往返的 { $rtt } 中，有 { $duration } 花在到 VPN 远端的路上。
brief-busy_line = 其他流量占满了线路
    .sentence = 每个应答都要在备份、他人下载等流量后面等约 { $queue }。

## 页面中的同类原因，$host 是有问题的主机。

brief-never-drawn = { $fullness ->
        [full] 页面始终没有加载完
       *[other] 页面始终没有显示出内容
    }
    .sentence = { $cause ->
        [unexplained] 在观察的 { $total } 里没有请求失败，可能是页面自己的脚本出错而停止了。
       *[other] { $why }。
    }
brief-page-blocked_host = 页面在等 { $host }，而它始终不应答
    .sentence = 它被屏蔽或已停机，浏览器为它等了 { $duration }。
brief-page-failed_request = 对 { $host } 的请求失败，拖住了页面
brief-page-slow_transfer = { $host } 的一个文件传得很慢
    .sentence = { $size } 只以 { $speed } 传来，页面为此等了 { $duration }。
brief-page-script_time = { $factor ->
        [none] 页面的脚本让浏览器忙个不停
       *[other] { -This }电脑太忙，无法快速运行页面
    }
brief-page-server_wait = { $who } 应答慢
brief-page-request_chain = 页面的请求一个接一个地发
    .sentence = { $count } 个请求（多数发往 { $host }）依次等待，共 { $duration }。
brief-page-connection_limit = 发往 { $host } 的请求在排队
    .sentence = 它同时只接受六个，{ $count } 个请求共排队 { $duration }。
brief-page-far_host = { $host } 离得太远
    .sentence = 每往返一次要 { $rtt }，而页面需要连续往返很多次。
brief-page-not_compressed = { $host } 发送的文本没有压缩
    .sentence = { $size } 的脚本、样式和数据本可以缩小到三分之一。
brief-page-not_cached = 每次访问都要重新获取同样的文件
    .sentence = 第二次访问仍要为 { $host } 上本可以缓存的文件等 { $duration }。
brief-page-slow_dns = 解析 { $host } 很慢
brief-page-slow_tls = 与 { $host } 的加密握手慢
brief-page-connect_retry = { $host } 起初没有应答

brief-possibly = 可能的原因：{ $headline }
brief-upload = 上传：{ $headline }
brief-minor = 延迟很小：只多用 { $cost }。
brief-second = 第二个故障，{ $cost }：{ $headline }。
brief-other-side = { $name }：{ $title }。
brief-left-open = 之后连接沉默了 { $duration }。如果下载始终没有完成，就是服务器停止了发送。
brief-on-the-way = 途中另有 { $cost }：{ $headline }。

## 没有故障

brief-healthy = { $small ->
        [yes] { $site } 只有轻微延迟
       *[no] 未发现 { $site } 有故障
    }
    .far = { $site } 的时间花在了距离上
    .long = 没有哪一项延迟能解释 { $site } 的用时
brief-both-healthy = { $small ->
        [yes] 两个网站都只有轻微延迟
       *[no] 两个网站都未发现故障
    }
brief-scope = { $scope ->
        [page] 测试了一次页面加载，未测试点击之后的情况和其他时段。
        [action] 测试了一个操作，未测试其他操作和其他时段。
        [small] 只测试了一个小文件，看不出大文件能下载多快。
        [upload] 测试了一次上传，未测试下载、整个页面和其他时段。
       *[download] 测试了一次下载，未测试整个页面、上传和其他时段。
    }
brief-circumstance = { $reason ->
        [size] { $slow } 只是内容更多
        [distance] { $slow } 只是距离更远
       *[other] { $slow } 较慢，但没有故障
    }
    .sentence = 它比 { $fast } 多用了 { $amount }，主要因为{ $phrase }。
brief-fixed = 后一次测试不再因{ $reason }而损失时间。

## 谁来解决，下一步做什么

owner-heading = { $tone ->
        [limit] 谁能让它更快
       *[other] 谁能解决
    } · { $confidence ->
        [high] 确定
        [medium] 很可能
       *[low] 不确定
    }
    .plain = 谁能解决
owner-of-site = { $site } 的管理员
owner-still-slow = 还是觉得慢？
owner-next = 下一步
step-label-send = 把报告发给他们
step-label-share = 发送这份报告
step-label-test_again = 再测一次
step-label-sign_in = 登录后测试
step-label-company_login = 使用我的单位账号
step-label-follow = 测试它指向的地址
step-label-change_upload = 修改上传设置
step-label-edit_address = 修改地址
step-label-larger_file = 测试更大的文件
step-label-new_test = 现在测试该网站
step-label-load_page = 加载整个页面
step-label-record_action = 记录慢的那次点击
step-label-watch = 持续监测
step-label-test_request = 单独测试该请求


## 用时条

bar-fixed = 修复后
bar-about = 约 { $amount }
bar-second-visit = 第二次访问
bar-usual = 平时
bar-before = 之前
bar-after = 之后
bar-untested = 未测试
bar-failed = { $amount } 后失败
bar-for-size = { $size } 用时 { $amount }

## 作为证据的图表

proof-bursts = 每次往返{ $sender ->
        [client] 发出
       *[other] 收到
    }的数据
proof-speed = { $sender ->
        [client] 上传
       *[other] 下载
    }速度的变化
proof-sequence = 累计{ $sender ->
        [client] 发出
       *[other] 收到
    }的数据
proof-phases = 这 { $total } 花在了哪里
proof-hosts = 页面在等什么，共 { $total }
proof-difference = { $total } 的差距从何而来
proof-trail = 请求的是什么，得到的是什么
proof-hops-loss = 到沿途各路由器丢失的探测包
proof-hops-queue = 传输期间到沿途各路由器的往返时间
proof-hops-standing = 只有其他流量时到沿途各路由器的往返时间
proof-hops-distance = 到沿途各路由器的往返时间

key-window = 从不超过 { $window }
    .mostly = 被限制在约 { $window }
key-rate = 被限制在 { $rate }
key-line = 线路在 { $line } 时跑满
key-grows = 增长到每次往返 { $size }
key-peak = { $name }：{ $size }
key-losses = { $loss ->
        [none] 一个丢包使数据停顿
       *[other] 丢失 { $loss }，每次丢包都使它减速
    }
key-pause = 共停顿 { $duration }
key-cost = 在这里损失 { $cost }
    .partly = 部分延迟出在这里
key-failed = 在这里中止
key-silent = { $duration } 没有应答
key-waited = 等了 { $duration } 才应答
key-hop = { $sign ->
        [loss] 丢包
       *[other] 时延
    }从这里开始
row-hop = { $hop }. { $part }
row-probes-lost = { $lost }／{ $sent }
row-other-hosts = 其他主机
row-asked = 请求的是
row-came = { $status ->
        [none] 得到的却是
       *[other] 得到的却是（状态 { $status }）
    }
    .what = { $kind ->
        [sign_in_form] 登录表单
        [password] 要求输入密码
        [company_login] 要求用单位账号登录
        [denied] 拒绝访问
        [missing] “页面不存在”
        [busy] “太忙”
        [server_error] 服务器的错误页面
        [proxy_block] 代理的拦截页面
        [proxy_password] 代理索要密码的页面
        [proxy_error] 代理的错误页面
        [bot_check] 人机验证
        [forwarding] 只做跳转的页面
        [captive_portal] 网络自己的登录页面
        [too_large] “太大”
        [unread] 数据还没收完就作了应答
        [wrong_method] “不支持这种方法”
       *[other] 拒绝请求
    }
row-redirected = 被转到

## 没有检查的方面

unseen-page = 整个页面要等待的脚本、图片和数据。
unseen-clicks = 在页面中点击之后的情况。
unseen-large = 大文件能下载多快。
unseen-uploads = 上传，例如向网站保存文件。
unseen-downloads = 从网站下载。
unseen-path = 沿途的路由器。
unseen-times = 其他时段和其他电脑。

## 测试人

about-address = 地址
about-file = 文件
about-when = 测试时间
about-name = 测试人
about-location = 地点
