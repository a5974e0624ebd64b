cause-round_trips = 正常的往返
    .phrase = 正常的往返

cause-link_capacity = 线路已跑满
    .phrase = 线路本身的速率
    .summary = 数据已经以沿途最窄链路的最高速率传输：约 { $line }。这是线路的全速，不是故障。{ $sender ->
        [client] 这是上传速度；家庭宽带的上传通常远低于下载。
       *[other] {""}
    }
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 只有换更快的线路，或减少线路上的其他流量，才会更快。如果低于您购买的带宽，请先改用网线试试，再咨询运营商。
    }
    .remedy =
        找出最窄的链路：如果其他网站也是这个速度，就在客户端一侧；如果其他网站更快，就在网站一侧。
        检查 Wi-Fi、端口速率与双工、VPN 网关以及沿途的流量整形。
        少传一些：压缩文本，缩小图片。
    .check = 先单独运行一次，再同时运行四个。四个中的每一个都应慢约四倍；若用时不变，则此结论有误。

cause-send_window = 发送方每次发得太少
    .phrase = 发送方限制了在途数据量
    .summary = { $party ->
        [client] 本机每次最多发送 { $window }，然后就等待服务器确认。在这个距离上，无论线路多快，速度都不会超过 { $ceiling }。
       *[other] 该网站的服务器每次最多发送 { $window }，然后就等待{ -your }电脑确认。在这个距离上，无论{ -your }线路多快，速度都不会超过 { $ceiling }。
    }
    .next = { $party ->
        [client] 请把这份报告交给 IT 人员，请他们检查本机的发送缓冲区。
       *[other] 请把这份报告发给网站管理员。在您的电脑上无法解决。
    }
    .remedy =
        发送程序不要设置 SO_SNDBUF，让缓冲区自动增长。
        如果发送方没有这样的上限，请加大它前面的负载均衡器或防火墙的发送缓冲区。
    .remedy-nginx = nginx：去掉 listen 行中的 sndbuf=。
    .remedy-apache = Apache：去掉 SendBufferSize。
    .remedy-linux = Linux：把 net.ipv4.tcp_wmem 的第三个值提高到 4194304 以上，并在 ip route show 中查找 cwnd lock。
    .remedy-macos = macOS：提高 net.inet.tcp.autosndbufmax。
    .check = 在传输期间运行。应看到 sndbuf_limited，或 unacked × mss 停在 { $window } 附近。若在途数据远多于此，则此结论有误，或限制在两端之间的设备上。

cause-receive_window = 接收方每次收得太少
    .phrase = 接收窗口太小
    .summary = { $party ->
        [server] 服务器每次只接收 { $window }。在这个距离上，上传速度不会超过 { $ceiling }。
       *[other] { -your }电脑每次只接收 { $window }，服务器只好等待。在这个距离上，无论{ -your }线路多快，速度都不会超过 { $ceiling }。
    }
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 请把这份报告交给 IT 人员，请他们检查本机的接收窗口。
    }
    .remedy = 去掉接收程序中固定的 SO_RCVBUF。安全软件、VPN 客户端和负载均衡器也可能设置它。
    .remedy-nginx = nginx：去掉 listen 行中的 rcvbuf=。
    .remedy-apache = Apache：去掉 ReceiveBufferSize。
    .remedy-linux = Linux：设置 net.ipv4.tcp_moderate_rcvbuf=1，并把 net.ipv4.tcp_rmem 的第三个值提高到 6291456 以上。
    .remedy-windows = Windows：netsh interface tcp set global autotuninglevel=normal
    .remedy-macos = macOS：提高 net.inet.tcp.autorcvbufmax。
    .check = 在传输期间运行。应看到大部分时间为 rwnd_limited，且 snd_wnd 接近 { $window }。若 snd_wnd 大得多，则此结论有误。

cause-no_window_scaling = 窗口缩放未开启
    .phrase = 窗口缩放未开启
    .summary = { $party ->
        [client] { -your }电脑没有提出
        [server] 服务器没有同意
       *[other] 双方没有商定
    }允许一次传送 64 KB 以上数据的选项。在这个距离上，速度不会超过 { $ceiling }。
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。如果所有网站都这样，则是您附近的防火墙所致，请告知 IT 人员。
       *[other] 请把这份报告交给 IT 人员，请他们开启 TCP 窗口缩放。
    }
    .remedy = 如果两端都已开启，请让防火墙或负载均衡器放行窗口缩放选项。SYN cookie 和 SYN 代理可能会丢掉它。
    .remedy-linux = Linux：sysctl -w net.ipv4.tcp_window_scaling=1
    .remedy-windows = Windows：netsh interface tcp set global autotuninglevel=normal
    .remedy-macos = macOS：net.inet.tcp.win_scale_factor 不能为 0。
    .check = 在传输期间运行。若连接显示 wscale，则此结论有误。

cause-http2_window = HTTP/2 自身的窗口太小
    .phrase = HTTP/2 窗口太小
    .summary = { $party ->
        [server] 服务器
       *[other] 下载程序
    }的 HTTP/2 设置每次只允许传送约 { $window }，而网络本可以承载更多。在这个距离上，速度不会超过 { $ceiling }。
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 请 IT 人员更新或重新配置负责下载的程序或代理。
    }
    .remedy = 把接收方的流窗口和连接窗口（SETTINGS_INITIAL_WINDOW_SIZE，以及流 0 上的 WINDOW_UPDATE）提高到数 MB。
    .remedy-nginx = nginx：提高 http2_body_preread_size 和 client_body_buffer_size（如都设为 2m）。
    .remedy-apache = Apache：H2WindowSize 2097152
    .check = 同样的传输改用 HTTP/1.1 应当快得多。若速度相同，则此结论有误。

cause-receiver_stall = 接收程序跟不上
    .phrase = 接收方停止读取
    .summary = { $party ->
        [server] 服务器共有 { $duration } 停止接收数据，{ -your }电脑只好等待。网络本身没有问题。
       *[other] 本机上的程序共有 { $duration } 停止接收数据，服务器只好等待。网络本身没有问题。
    }
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 请关闭其他繁忙的程序，确认磁盘未满，然后重试。
    }
    .next-more = { $party ->
        [server] {""}
       *[other] 若仍如此，请告知 IT 人员。
    }
    .remedy = 查明接收程序在等什么：处理器、慢速磁盘或网络驱动器、杀毒软件，或它自己的限速。
    .check = { $party ->
        [server] 即使中间没有网络，上传也应同样慢。若很快，则此结论有误。
       *[other] 在同一台电脑上用另一个程序下载同一文件，应当很快；若同样停顿，则此结论有误。
    }

cause-sender_pacing = 发送方自己发得慢
    .phrase = 发送方自行放慢
    .summary = { $party ->
        [client] 本机
       *[other] 服务器
    }{ $period ->
        [none] { $held ->
            [none] 以 { $speed } 匀速发送，而网络本可以承载更多。这像是限速。
           *[other] 每写一小段数据，都要等前一段得到确认才发出（Nagle 算法）。
        }
       *[other] 在网络空闲时反复停顿，平均只有 { $speed }。这是限速，或是数据生成得慢。
    }
    .next = { $party ->
        [client] 请检查发送程序是否设置了上传限速，或磁盘是否太慢。
       *[other] 请把这份报告发给网站管理员。{ $held ->
            [none] 限速也可能是有意设置的。
           *[other] {""}
        }
    }
    .remedy = { $held ->
        [none] 查找针对单条连接、约 { $speed } 的限速。若没有，请测量为发送方提供数据的后端或磁盘。
       *[other] 在发送方的套接字上设置 TCP_NODELAY，或每条消息一次写完。
    }
    .remedy-nginx = nginx：查找 limit_rate、proxy_limit_rate 和 X-Accel-Limit-Rate。
    .remedy-apache = Apache：查找 mod_ratelimit。
    .remedy-iis = IIS：查看网站的 maxBandwidth。
    .remedy-cdn = 前面的 CDN 没有命中缓存，所以这可能是源站的速度。
    .check = 即使中间没有网络，传输也应同样慢。若很快，则此结论有误。

cause-packet_loss = 有数据包丢失
    .phrase = 丢包
    .summary = { $loss ->
        [none] 丢了一个数据包，只好等待并重发。
       *[other] 约 { $loss } 的数据在途中丢失，只好重发。每次丢包都会使发送方减速。
    }
    .next = 请改用网线，或靠近无线路由器再试。
    .next-more = 若仍如此，请把这份报告交给 IT 人员。
    .remedy =
        双向运行 mtr，找出从哪一跳开始丢包并一直持续到终点。
        检查 Wi-Fi 信号与干扰、线缆和错误计数（Linux：ip -s link；Windows：Get-NetAdapterStatistics；macOS：netstat -i）。
        如果只有这个网站丢包，位置就更靠近它：请告知网站或运营商。
    .check = 在传输期间运行。应看到 retrans 上升，而 rtt 平稳。若没有 retrans，则此结论有误。

cause-policer = 限速设备丢弃超出的数据
    .phrase = 路径上的限速
    .summary = 途中有设备{ $bucket ->
        [none] {""}
       *[other] 在放行最初的 { $bucket } 之后
    }只允许 { $speed }，超出的部分被丢弃。线路本身更快。
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 请把这份报告交给运营商或 IT 人员，询问您的套餐或此类流量是否被限速。
    }
    .remedy =
        在路由器、防火墙、无线控制器、移动套餐或云网络中查找约 { $speed } 的流量监管。
        若必须保留限速，请用整形代替监管，让超出的数据排队而不是丢失。
    .check = 在传输期间运行。应看到大量 retrans，而 rtt 平稳，速度接近 { $speed }。若没有 retrans，则此结论有误。

cause-mtu_black_hole = 大数据包凭空消失
    .phrase = 大数据包凭空消失
    .summary = 满尺寸的数据包在途中被悄悄丢弃，小数据包却能到达。
    .summary-more = { $segment ->
        [none] 之后 { $duration } 内再无数据。
       *[other] 发送方花了 { $duration } 才发现并改用较小的数据包。
    }
    .next = 请把这份报告交给 IT 人员。如果您在用 VPN，请断开后再试一次。
    .remedy =
        找出 MTU 较小的隧道、VPN 或 PPPoE 链路，并在其上钳制 TCP 的 MSS（nftables：tcp flags syn tcp option maxseg size set rt mtu）。
        防火墙和负载均衡器：放行 ICMP“需要分片”和 ICMPv6“数据包过大”。
        在此之前可调低客户端的 MTU。Windows：netsh interface ipv4 set subinterface NAME mtu=1280。macOS：networksetup -setMTU。Linux：ip link set NAME mtu 1280。
    .check = 大的 ping 应当没有应答，小的则有。若两者都有应答，则此结论有误。

cause-slow_dns = 域名解析慢
    .phrase = 域名解析慢
    .summary = { $count ->
        [0] 查找网站的地址持续了 { $duration }，始终没有得到应答。
       *[other] 还没开始联系网站，仅查找它的地址就用了 { $duration }。
    }
    .next = 请再测一次：首次解析往往较慢。若一直很慢，请把这份报告交给 IT 人员。
    .remedy =
        确认列表中的第一个 DNS 服务器有应答；失效的服务器会耽误数秒（Windows：ipconfig /all；macOS：scutil --dns；Linux：resolvectl）。
        检查搜索域，以及把解析请求发往远处的 VPN 客户端。
        若只有这个域名慢，请检查它的权威服务器、CNAME 链和 TTL。
    .check = 解析应当用时约 { $duration }。若清空电脑的 DNS 缓存后仍然很快，则此结论有误。

cause-connect_retry = 第一次连接请求没有应答
    .phrase = 连接请求被迫重发
    .summary = 第一次连接请求没有得到应答，{ -your }电脑等了 { $duration }，重发后才连通。
    .next = 请再测一次。若经常发生，请把这份报告交给 IT 人员；若只有这个网站如此，请交给网站。
    .remedy = { $party ->
        [server] 检查服务器的 accept 队列是否已满，以及它前面的连接表和 SYN 洪泛限制。
       *[other] 检查防火墙或 NAT 的连接表是否已满、是否有 SYN 洪泛限制，以及途中是否丢包。
    }
    .remedy-nginx = nginx：提高 listen 行中的 backlog= 和 net.core.somaxconn。
    .check = 运行十次，其中应有几次连接用时在一秒以上；若一次也没有，则问题已经过去。

cause-ipv6_fallback = IPv6 没有应答
    .phrase = 白白尝试了 IPv6
    .summary = { -your }电脑先尝试网站的 IPv6 地址，没有应答，{ $duration } 后才改用 IPv4。
    .next = 请把这份报告交给 IT 人员。如果其他网站的 IPv6 正常，则应由该网站修复。
    .remedy =
        若所有 IPv6 网站都不通：修复本网络的 IPv6 路由或防火墙，或停止通告 IPv6。VPN 常会吞掉 IPv6。
        若只有这个网站不通：让它监听 IPv6并放开防火墙，或删除其 AAAA 记录。
    .check = 网站通过 IPv6 应当卡住，通过 IPv4 则有应答。若 IPv6 很快应答，则此结论有误。

cause-dead_address = 网站的一个地址没有应答
    .phrase = 一个地址没有应答
    .summary = { $count ->
        [none] 网站的第一个地址没有应答，{ $duration } 后改试了另一个。
       *[other] 你的电脑在 { $duration } 内 { $count } 次尝试连接这台服务器，始终没有应答。
    }
    .summary-more = { $count ->
        [none] {""}
       *[other] 服务器可能已停机，或被途中的设备拦截。
    }
    .next = { $party ->
        [server] 请再测一次。若仍如此，请把这份报告发给网站管理员。
       *[other] 请把这份报告交给 IT 人员，他们能查明是否拦截了它。
    }
    .remedy =
        在防火墙的丢弃记录中查找这个地址。请放行，或立即拒绝以免程序空等。
        修复该地址上的服务器，或从 DNS 中删除它的记录。
    .check = 该地址应当没有应答。若很快应答，则此结论有误。

cause-slow_proxy = 代理启动慢
    .phrase = 代理慢
    .summary = 查找代理并由它连接网站，比应有的时间多用了 { $duration }。
    .next = 请把这份报告交给 IT 人员。
    .remedy =
        查找代理：确认 PAC 脚本加载迅速，且不做缓慢的域名解析。若没有服务响应自动检测，请关闭它。
        建立隧道：检查代理自己的 DNS、认证服务和负载。
    .check = 经过代理时，首字节应比不经过代理晚得多。若两者用时相同，则延迟在代理之后。

cause-slow_tls = 加密握手慢
    .phrase = TLS 握手慢
    .summary = 建立加密连接用了 { $duration }，而距离只能解释其中的 { $expected }。
    .summary-more = { $party ->
        [client] 时间花在本机：验证证书，或发出第一条消息。
       *[other] 时间花在等待服务器。
    }
    .next = { $party ->
        [client] 请把这份报告交给 IT 人员。
       *[other] 请把这份报告发给网站管理员。
    }
    .remedy = { $party ->
        [client]
            Windows 和 macOS：确认证书的吊销地址和颁发者地址可以访问（Windows：certutil -verify -urlfetch）。
            网站可以发送完整的证书链并装订状态来配合。
            若停顿出现在 ClientHello 的两个数据包之间，请检查本机的过滤软件、VPN 客户端或流量整形。
       *[other]
            检查终结 TLS 的设备的处理器负载和 accept 队列。
            查看密钥存储是否缓慢，是否在握手期间才获取证书或 OCSP 应答。ECDSA 密钥比 RSA 开销小。
            客户端附近检查 TLS 的过滤设备，从这里看起来也是一样的。
    }
    .check = tls 应比 connect 晚约 { $duration }。若在这个网络和另一个网络上间隔都很短，则此结论有误。

cause-redirects = 地址先重定向才应答
    .phrase = 重定向
    .summary = 真正的应答之前有 { $count } 次重定向，共用了 { $duration }。
    .next = 请直接使用或收藏最终的地址。网站管理员可以缩短跳转链。
    .remedy =
        一步跳转到最终地址，并直接链接到它。
        发送 Strict-Transport-Security，让浏览器省去从 http 到 https 的一步。
    .check = 重定向次数应与测试时相同。若一次也没有，则此结论有误。

cause-server_wait = 服务器应答慢
    .phrase = 服务器迟迟不应答
    .summary = { $size ->
        [none] 服务器收到了请求，却让你的电脑等了 { $duration }。
       *[other] 服务器发送了 { $size }，然后让你的电脑等了 { $duration }，才收到其余部分或结束信号。
    }距离只能解释这段等待中的 { $expected }。
    .next = 请把这份报告发给网站管理员。换更快的线路没有帮助。
    .remedy = 分析应用程序处理这个请求时在做什么，尤其是数据库查询，并缓存可以缓存的内容。
    .remedy-nginx = nginx：同时记录 $upstream_response_time 和 $request_time，以区分应用程序和它自己的用时。
    .remedy-apache = Apache：记录 %D，并在错误日志中查找 MaxRequestWorkers。
    .remedy-iis = IIS：查看日志中的 time-taken，以及应用程序池的队列和重启。
    .remedy-cdn = 前面的 CDN 没有命中缓存，因此等待了源站。
    .check = 在那里应答也应当用时约 { $duration }。若很快，则等待发生在去往服务器的途中，或问题时有时无。

cause-client_wait = 客户端迟迟不发请求
    .phrase = 客户端迟迟不发请求
    .summary = 连接已经就绪，客户端却过了 { $duration } 才发出请求。
    .next = 请关闭其他繁忙的程序后重试。
    .next-more = 若仍如此，请告知 IT 人员。
    .remedy =
        查看客户端在连接之后、请求之前在做什么：处理器负载、安全软件、提示框，或读取密钥。
        浏览器会提前建立连接。若是这种情况，则并没有人在等待。
    .check = 在该程序自己的日志中查看它何时发出请求。若是立即发出的，则此结论有误。

cause-this_computer = 本机在拖慢速度
    .phrase = 本机内部的延迟
    .summary = 约有 { $duration } 花在本机内部，即程序与网络之间。
    .summary-more = 这段时间与网站无关。
    .next = 请关闭其他繁忙的程序后重试。
    .next-more = 若仍如此，请把这份报告交给 IT 人员。
    .remedy =
        查看处理器是否繁忙、内存是否不足（Windows：任务管理器；macOS：活动监视器；Linux：top）。
        逐个停用安全软件、VPN 客户端和流量整形，再分别测试。
    .check = 在同一网络的另一台电脑上做同样的测试。若同样慢，则此结论有误。

cause-busy_line = 其他流量占满了线路
    .phrase = 线路上的其他流量
    .summary = 每次应答都要在其他流量（如备份、更新或别人的下载）后面等待约 { $queue }。
    .summary-more = 这次下载本身的流量很小，不会造成这样的等待。
    .next = 请暂停这个网络上的备份、上传和大文件下载后再测。
    .next-more = 若在公司，请把这份报告交给 IT 人员。
    .remedy =
        找出占满线路的流量（上行或下行）：查看路由器的流量列表，或各台电脑任务管理器的网络页。
        对备份和文件同步限速，或改到别的时间。
        在最窄的链路上启用公平队列（SQM：cake 或 fq_codel），使单个传输不会拖慢其他传输。
    .check = 不做测试时 ping。往返时间应在约 { $queue } 以上，并在其他流量停止后下降。若一直又低又稳，则此结论有误。

cause-outage = 连接曾经中断
    .phrase = 一段完全不通的时间
    .summary = { $count ->
        [none] 连接突然中断，此后 { $duration } 内再没有任何数据到达。
       *[other] 有 { $duration } 完全不通，之后数据又继续传输。
    }
    .summary-more = { $count ->
        [none] {""}
       *[other] Wi-Fi 切换接入点、移动网络或 VPN 重新连接时会这样。
    }
    .next = 请再测一次，最好改用网线。
    .next-more = 若经常发生，请把这份报告交给 IT 人员。
    .remedy =
        查找测试时是否发生过漫游、断线或 VPN 重连（Windows：netsh wlan show wlanreport；Linux：journalctl -u NetworkManager）。
        Wi-Fi：消除覆盖盲区，并启用快速漫游（802.11r）。
        若总在同样大小处停止，请查找丢弃该连接的防火墙或过滤设备。
    .check = 下载期间持续 ping。数据中断时 ping 也应无应答或变慢。若始终很快应答，则此结论有误。

cause-middlebox = 途中有设备造成延误
    .phrase = 途中的防火墙、扫描或过滤设备
    .summary = 你和网站之间的某个设备或程序{ $rounds ->
        [none] { $expected ->
            [none] 把文件扣住约 { $duration }，然后一次性转交过来。
           *[other] 代替网站应答，并用了 { $duration } 才接通。
        }杀毒扫描和网页过滤会这样做。
       *[other] 破坏了两端用来协调速度的信息，数据因此用了 { $duration }。防火墙会这样做。
    }
    .next = 请把这份报告交给 IT 人员。
    .remedy = { $rounds ->
        [none] 在上网网关、代理或终端防护的日志中查找这个地址，看扫描用了多久。
            让扫描器边扫边传，或对可信网站、大文件免于扫描。
       *[other] 找出改写 TCP 选项、序号或 ECN 位的防火墙、路由器或负载均衡器。“值得了解”中说明了哪些被破坏。
            更新该设备，或关闭它的 TCP 规范化、序号随机化功能。
    }
    .check = { $rounds ->
        [none] 从没有该过滤设备的网络获取同一地址。首字节应很快到达。若等待同样久，则此结论有误，问题在网站。
       *[other] 在防火墙两侧抓取同一次传输。TCP 选项或 ECN 位应有不同。若报头全程一致，则此结论有误。
    }

cause-unexplained = 有时间损失，但原因不明
    .phrase = 现有证据无法确定的因素
    .summary = 传输比距离所能解释的更慢，但现有证据看不出原因。
    .next = 请换一个更大的文件再测。若仍如此，请把这份报告交给 IT 人员。
    .remedy = 在两端从头抓取同一次传输，并在这里打开两个文件。
    .check = 换一台电脑、换一个网络再测。若同样慢，则问题在网站或其附近。

## 已排除的原因

cleared-slow_dns = 域名解析很快：{ $duration }。
cleared-connect_retry = 第一次就连通了，用时 { $duration }。
cleared-slow_tls = 加密握手只用了必需的往返：{ $duration }。
cleared-server_wait = 服务器应答及时：{ $duration }（含往返）。
cleared-receive_window = 接收方不是瓶颈：它通告的窗口最大达 { $offered }。
cleared-packet_loss = { $size } 中没有丢包。
cleared-link_capacity = 线路未跑满：时延只增加了 { $queue }。
