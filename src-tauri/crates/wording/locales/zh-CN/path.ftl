# Where the trouble is: places, what follows from each, the picture of the path, watches and checkups.

place-this_computer = { -This }电脑
    .subject = { -This }电脑
    .phrase = { -This }电脑
place-local_network = Wi-Fi 或网线
    .subject = { -your } Wi-Fi 或网线
    .phrase = { -your } Wi-Fi 或网线
place-wifi = Wi-Fi
    .subject = { -your }无线网络
    .phrase = { -your }无线网络
place-cable = 网线
    .subject = { -your }局域网
    .phrase = { -your }局域网
place-mobile = 移动网络
    .subject = { -your }移动网络
    .phrase = { -your }移动网络
place-line = { -your }宽带
    .subject = { -your }宽带线路
    .phrase = { -your }宽带线路
place-vpn = VPN
    .subject = { -your } VPN 通道
    .phrase = { -your } VPN 通道
place-proxy = 代理或过滤器
    .subject = 代理或过滤器
    .phrase = 代理或过滤器
place-internet = 互联网
    .subject = 互联网上的某段链路
    .phrase = 运营商之外的互联网
place-site = 网站
    .subject = 网站自己的线路
    .phrase = 网站自己的网络

placed-link_capacity = { $place ->
        [line] { -your }宽带已经跑满
       *[other] 瓶颈是{ $subject }
    }
    .summary = { $place ->
        [line] { $way ->
            [up] 数据已经以{ -your }宽带的最高上行速度发出：约 { $line }。多数宽带的上行远慢于下行，这不是故障。
           *[down] 数据已经以{ -your }宽带的最高速度到达：约 { $line }。这是线路的全速，不是故障。
        }
       *[other] 沿途最窄的一段在{ $phrase }。它的速度约为 { $line }，所以数据不可能更快。
    }
placed-packet_loss = { $subject }在丢包
    .summary = { $loss ->
        [none] 数据包在{ $phrase }中丢失，只能等待重发。
       *[other] 约 { $loss } 的数据在{ $phrase }中丢失，只能重发。每丢一次，发送方就会放慢一次。
    }
placed-policer = { $subject }有限速
    .summary = { $phrase }中有设备会丢弃超过固定速度的数据，发送方只能重发。
placed-outage = { $subject }时断时续
    .summary = { $phrase }会短暂地完全不通，之后数据才继续传输。
    .summary-more = 每次中断还会让发送方从慢速重新开始。
placed-busy_line = 其他流量占满了{ $phrase }
    .summary = { $own ->
        [up] { -This }电脑上的另一个程序正以 { $rate } 上传。
        [down] { -This }电脑上的另一个程序正以 { $rate } 下载。
       *[none] 有别的上传或下载正在占用{ $phrase }。
    }{ $queue ->
        [none] 每个数据包都得排在它后面。
       *[other] 每个数据包都要在它后面等约 { $queue }。
    }

filtered = 延迟在过滤器里，或在它之后
    .summary = { $expected ->
        [none] 数据经过一个过滤器，来得很慢；隔着它，无法分辨慢的是过滤器、线路还是网站。
       *[other] 等了 { $duration } 才有回答：可能是过滤器扣住了请求，也可能是它后面的网站慢。
    }
    .summary-more = 这个过滤器（安全软件或上网网关）以网站的名义应答。
    .next = 请把这份报告交给 IT 人员。他们可以让过滤器放行这个网站再测一次：如果变快，就是过滤器的问题。
    .remedy =
        在过滤器的日志里查找这个地址，比较它自己花的时间和等待网站的时间。
        对可信的网站免于检查。
    .check = 在同一网络里，用没有过滤器的电脑测试同一地址。如果一样慢，就不是过滤器，那次测试会指出原因。

cause-vpn_detour = VPN 绕了远路
    .phrase = VPN 的绕路
    .summary = 所有数据都要先到 VPN 的另一端。
    .summary-more = 到这个网站往返一次需要 { $rtt }，其中仅这一段就占 { $duration }。
    .next = 请 IT 人员让这个网站不走 VPN，或给您换一个更近的网关。如果允许，可以关掉 VPN 再测一次。
    .remedy =
        把这个网站的地址排除在隧道之外（分流）。
        或者让用户改连离他最近的网关。
    .check = 分别在开着和关掉 VPN 时 ping。往返时间应先为约 { $rtt }，后接近 { $expected }。若关掉后不变，则此结论有误：网站本身就有那么远。

advice-this_computer = 关闭其他程序后再测一次。
    .more = 如果仍然如此，请把这份报告交给 IT 人员。
advice-local_network = 用 Wi-Fi 时，请靠近路由器或改用网线。
    .more = 用网线时，请换一根网线或换一个网口。
advice-wifi = 请靠近路由器，或改用网线。
advice-cable = 请换一根网线或换一个网口，并绕开扩展坞和电力猫。
    .more = 如果仍然如此，请重启路由器或告诉 IT 人员。
advice-mobile = 请换到信号更好的地方，或改用 Wi-Fi。
advice-line = { $cause ->
        [link_capacity] 如果 { $line } 低于您购买的{ $way ->
            [up] 上行带宽
           *[down] 带宽
        }，请带着这些数据联系运营商。否则只有更快的宽带才有用。
       *[other] 请先重启一次路由器。如果仍然如此，请带着这些数据联系运营商：到您路由器的一段正常，从路由器到运营商的一段不正常。
    }
advice-company_line = 请把这份报告交给 IT 人员：这是单位网络内部的一段链路。
advice-vpn = 请 IT 人员让这个网站不走 VPN。VPN 也要经过您自己的宽带，所以如果允许，请关掉它再测一次：若变快了，就是 VPN 的问题。
advice-proxy = 请把这份报告交给管理代理或过滤器的 IT 人员。
advice-internet = 您这边做什么都无济于事。请把这份报告发给运营商和网站：双方都可以改走别的路由。
advice-site = 您这边做什么都无济于事。请把这份报告发给网站的管理员。
advice-open = 改用网线或改善信号都无济于事。{ $owner ->
        [provider] 请把这份报告发给运营商：各跳的表格会告诉他们该查哪里。
       *[other] 请把这份报告交给 IT 人员：各跳的表格会告诉他们该查哪里。
    }
advice-busy = { $own ->
        [none] 请暂停共用这条网络的其他设备上的备份、云同步、视频或下载，然后再测一次。
       *[other] 请暂停这台电脑上的备份、云同步或下载，然后再测一次。
    }
    .more = 如果经常发生，请打开路由器的智能队列（SQM 或 QoS）。

remedy-this_computer = 检查这台电脑的负载和安全软件。
remedy-local_network =
    Wi-Fi：检查信号，优先使用 5 或 6 GHz，选择空闲信道，并关闭省电模式和后台扫描。
    网线：检查端口的速率、双工和错误计数（Linux：ethtool；Windows：Get-NetAdapter；macOS：ifconfig）。
remedy-line =
    把光猫或调制解调器的同步速率和错误计数与合同对照。
    把各跳的表格交给运营商：第一台路由器正常，他们的那一台不正常。
remedy-vpn =
    检查网关的负载，以及对每个用户的限速。
    VPN 优先使用 UDP 而不是 TCP，并把这个网站排除在隧道之外（分流）。
    不用 VPN 测一次，以排除它下面的线路。
remedy-proxy = 检查代理的负载和它自己的链路，或让这个网站绕过代理。
remedy-internet =
    把各跳的表格交给运营商和网站，并请网站提供反方向的 mtr。
    网站可以用 CDN 或另一家上游运营商避开这段链路。
remedy-site =
    检查服务器端口和网站上行链路的使用率、速率和错误计数。
    通过 CDN 提供大文件。

path-among = 问题在{ $places }。
path-excluded = 问题不在{ $places }。
path-ends-proxy = 能测量的路径到代理为止{ $rtt ->
        [none] 。
       *[other] ，往返 { $rtt }。
    }{ $duration ->
        [none] { "" }
       *[other] 代理连到网站又用了 { $duration }。
    }
path-ends-filter = 有过滤器在{ $place ->
        [this_computer] { -This }电脑上
       *[other] { " " }{ $rtt } 之外
    }以网站的名义应答，所以连接反映的路径到它为止。{ $duration ->
        [none] { "" }
       *[other] 网站还在它之后 { $duration }。
    }
path-weak-signal = { -your } Wi-Fi 信号很弱。
path-list-comma = 、
path-list-or = { $others }或{ $last }

path-locating = 正在查找位置
path-title = 到网站的路径
path-more = 各跳及负载下的延迟
part-unknown = 未能确定
part-clear = 正常
part-suspect = 可能在这里
part-at_fault = 就在这里
part-narrowest = 最窄处
part-impaired = 不稳定
part-lossy = 有丢包
part-crowded = 繁忙
part-queues = 负载下排队
path-impaired = { $subject }{ $kind ->
        [lossy] 有丢包
        [crowded] 被其他流量占用
       *[other] 不稳定
    }。
path-figure-link_capacity = { $line }
path-figure-packet_loss = 丢包 { $loss }
path-figure-busy_line = 其他流量 +{ $queue }
path-figure-outage = 共中断 { $duration }
path-figure-vpn_detour = 到另一端 { $duration }
path-figure-send_window = 被限制在 { $ceiling }
path-costs = 耗时 { $value }
path-queue = 负载下 +{ $value }
path-standing = 空闲时 +{ $value }
path-loss = 丢包 { $value }
path-other-traffic = 其他程序：{ $value }
path-keeps-up = 跟得上
path-under-vpn = 被 VPN 遮住
path-not-measured = 未测量
path-signal = { $strength ->
        [weak] 信号弱
       *[good] 信号好
    }（{ $dbm } dBm）
path-column-hop = 跳
path-column-address = 地址
path-column-part = 所属
path-column-least = 最短
path-column-idle = 空闲时
path-column-loaded = 负载下
path-column-loss = 丢失
path-column-probes = 探测
path-gateway = 路由器
path-hidden = 已隐去
path-own-drops = { $value }（仅它自己的应答）
probe-echo = ping
probe-reset = TCP 重置
probe-expiry = 跳数限制
probe-handshake = 握手
path-chart = 到每一跳的往返时间
    .meaning = 延迟从哪一跳开始升高，并且之后每一跳都如此，它就属于那一跳。
    .loaded = { $way ->
        [up] 上传期间
       *[down] 下载期间
    }
    .lost = 丢失的探测
path-fact-signal = Wi-Fi 信号
path-fact-band = Wi-Fi 频段
path-fact-rate = 链路速率
path-fact-vpn = 经过 VPN
path-fact-traffic = { -This }电脑上的其他程序
path-fact-probes = 探测
path-down-up = 下行 { $down }，上行 { $up }
path-probing = { $probes } 次，多用了 { $time }
path-yes = 是
path-no = 否

usual-same = 这次用时和平时差不多：之前 { $count } 次测试约为 { $expected }。
usual-slower = 从这里访问通常是 { $expected }；{ $since ->
        [none] 现在
       *[other] 从{ $since }起
    }是 { $duration }{ $changes ->
        [none] 。这台电脑上看不出有什么变化。
       *[other] ，变化在于{ $changes }。
    }
change-vpn_on = 开了 VPN
change-vpn_off = 关了 VPN
change-proxy_on = 用了代理
change-now_wireless = 网线换成了 Wi-Fi
change-weaker_signal = 无线信号变弱了
change-larger_file = 要下载的内容变多了
change-longer_way = 到网站的路变长了
weekday-1 = 周一
weekday-2 = 周二
weekday-3 = 周三
weekday-4 = 周四
weekday-5 = 周五
weekday-6 = 周六
weekday-7 = 周日

checkup-all_fine = { -your }网络{ $sure ->
        [high] { "" }
       *[other] 看起来
    }正常
    .summary = 测试的 { $count } 个网站都没有故障。{ $sure ->
        [high] { "" }
       *[other] 它们发送的数据太少，测不出线路速度；如需测速，请指定一个大文件。
    }
checkup-just_you = 问题{ $sure ->
        [high] { "" }
       *[other] 很可能
    }在您这边
    .summary = 问题出在访问任何网站都要经过的那一段。
checkup-not_you = 问题{ $sure ->
        [high] { "" }
       *[other] 很可能
    }不在您这边
    .summary = 问题出在{ -your }网络之外。
checkup-open = 还不清楚是谁的问题
    .summary = 探测没能指出位置，也没有别的网站能证明连接正常。请指定另一个网站上的大文件来对比。
checkup-title = 测试过的网站
checkup-example = 最能说明问题的一次测试

watch-steady = { $name } 每次用时都差不多：{ $title }
watch-always = { $name } 每次都失败：{ $title }
watch-sometimes = { $name } 在 { $runs } 次测试中有 { $slow } 次{ $trouble ->
        [failed] 失败
        [both] 失败或较慢
       *[slow] 较慢
    }：{ $title }
watch-hours = { $name } 在 { $first } 到 { $last } 之间{ $trouble ->
        [failed] 会失败
        [both] 会失败或较慢
       *[slow] 较慢
    }：{ $title }
watch-error-page = 返回了错误页（HTTP { $status }）
watch-span = { $count ->
        [1] { $from } 测试了一次。
       *[other] 从 { $from } 到 { $until } 共测试 { $runs } 次。
    }{ $usual ->
        [none] { "" }
       *[other] 通常用时 { $usual }。
    }
watch-slow = { $trouble ->
        [failed] 其中 { $failed } 次失败。
        [both] 其中 { $failed } 次失败，另有 { $slower } 次慢得多，一般为 { $time }。
       *[slow] 其中 { $slower } 次慢得多，一般为 { $time }。
    }
watch-outcome = 有 { $slow } 次：{ $title }。
watch-title = 每次测试的用时
watch-example = 其中一次测试的详情
overview-site = 网站
overview-time = 用时
overview-result = 结果
overview-place = 位置
overview-runs = 次数
