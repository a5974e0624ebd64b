## 关于网站或路径

remark-http_error = { $class ->
        [missing] 没有这个页面。请检查地址。
        [denied] 该页面需要登录，或不对您开放。
        [busy] 网站过载，或正在限制请求。请稍后再试。
        [broken] 网站自身出错，只有其管理员能修复。
       *[other] 网站拒绝了请求。
    }
    .more = 所示时间是其错误页面的时间（HTTP { $status }）。
    .title = 网站返回了错误 { $status }
remark-captive_portal = 应答的似乎是本网络的登录页面，而不是该网站。
    .more = 请先用浏览器登录，再重新测试。
    .title = 需要先登录本网络
remark-tls_inspection = 证书由 { $issuer } 颁发，它不是公共证书机构。本机或本网络中很可能有过滤设备在解密流量，因此测到的可能是到该设备的路径。
remark-first_window = 服务器的初始窗口为 { $window }（{ $count } 个数据包）。多数服务器从 10 个开始。
remark-skips_slow_start = 服务器跳过慢启动，一次就发送 { $window }。这在快线路上很快，但可能冲垮慢线路，而且 { $request } 的请求就能引出 { $factor } 倍的数据。
remark-large_tls_record = 第一条加密记录有 { $size }，跨了两次突发，因此应用程序比线路上晚 { $duration } 才看到首字节。减小最初的记录即可避免（nginx：ssl_buffer_size 4k）。
remark-certificate_round_trip = 服务器的证书（{ $size }）在第一次突发中放不下，多用了一次往返（{ $duration }）。缩短证书链或改用 ECDSA 密钥即可避免。
remark-tls12_round_trip = 连接使用 TLS 1.2 或更早的版本，比 TLS 1.3 多一次往返（{ $duration }）。
remark-nagle_stall = 一小段数据被扣住，直到延迟确认到来才发出，共耽误 { $duration }。发送方应设置 TCP_NODELAY（nginx：tcp_nodelay on），或一次写完整条消息。
remark-bufferbloat = 有负载时，时延在 { $rtt } 之上又增加了 { $queue }（缓冲膨胀）。下载期间，这条线路上的通话和游戏会受影响。在路由器上启用智能队列（fq_codel 或 cake）即可解决。
remark-reordering = 有 { $count } 个数据包乱序到达。它们没有丢失，但发送方可能误以为丢包。
remark-head_of_line = 共有 { $duration }，已到达的数据因排在丢失的数据包之后而无法使用（队头阻塞）。
remark-uncompressed_text = 尽管客户端支持压缩，{ $size } 的文本仍未压缩就发送了（nginx：gzip on）。
remark-backs_off_on_loss = 发送方每次丢包都会退让，像 CUBIC 和 Reno 那样：丢包 { $loss } 时在途数据只有约 { $window }。在这条路径上改用 BBR 会有帮助（Linux：net.ipv4.tcp_congestion_control=bbr）。
remark-paces_through_loss = 发送方在丢包 { $loss } 时仍保持速率，像 BBR 那样。更换拥塞控制算法不会有帮助。
remark-own_line_is_faster = 另一个网站经{ -your }同一条线路达到了 { $line }，因此瓶颈不是{ -your }线路，而是更靠近该网站的地方。
remark-no_distinct_bursts = 数据是平稳连续到达的，没有明显的突发。这很正常；每根柱子代表一次往返的数据量。
remark-awaited_continue = 客户端发出请求头后，等了 { $duration } 才发送数据。带有“Expect: 100-continue”的客户端会这样等待服务器示意继续。请让服务器应答该请求头，或发送请求时不带它。

## What a healthy connection never shows

remark-window_scale_rewritten = 发送方的窗口被限制在约 { $window }{ $offered ->
        [none] ，还不到一个数据包。
       *[other] ，而接收方提供的是 { $offered }。
    }两端按不同的比例解读窗口，说明途中有设备改动了 TCP 的窗口缩放选项。
remark-window_overrun = 发送方一次发出 { $size }，而窗口只有 { $offered }。两端可能按不同的比例解读窗口。
remark-stray_sacks = 有 { $count } 个选择性确认指向从未发送过的数据。防火墙改写了序号却没有改写 SACK 选项中的序号时，就会这样。
remark-loss_reports_ignored = 有 { $count } 次，接收方立即报告了丢包，发送方却仍等到计时器超时，共 { $duration }。防火墙破坏或丢弃选择性确认（SACK）时，就会这样。
remark-no_sack = 发生了丢包，而两端没有协商使用选择性确认（SACK），因此每次补发都很慢。现今的系统都支持它，所以可能是防火墙去掉了该选项。
remark-congestion_marks = 网络发出了 { $count } 次拥塞信号（ECN）。发送方会像遇到丢包一样减速。
remark-fragments = 有 { $count } 个数据包在途中被分片。某条隧道的 MTU 容不下它们，而 TCP 的 MSS 没有相应调低。
remark-small_segments = 每个数据包只能携带 { $segment }，通常约为 1.4 KB。某一端或途中的设备调低了 TCP 的 MSS。
remark-needless_retransmissions = 有 { $count } 个数据包重复到达。先到的那份已损坏或迟到，或者对它的确认没有送回。
remark-timeouts = 共有 { $duration } 没有任何数据传输，直到发送方的重传计时器超时。
remark-scraps = 数据以每次 { $size } 的碎片到达，每隔 { $period } 一次。TCP 认为接收方的窗口几乎关闭时，就会这样发送。
remark-hop_limit_changed = 来自同一端的数据包，到达时的跳数限制（TTL）相差 { $count }。可能是路由变了，或有别的设备以该端的名义发包。
remark-reset = 客户端仍在等待时，连接从服务器一侧被重置。可能是服务器出了故障，或防火墙切断了连接。

## 关于证据

caveat-too_small = 只有 { $size }，太小，不足以检验路径。请换一个 1 MB 以上的文件。
caveat-size_limit = 传输在达到大小上限 { $size } 时停止。数据只针对已传输的部分。
caveat-time_limit = 传输在达到时间上限 { $duration } 时停止。数据只针对已传输的部分。
caveat-assumed_line = 线路始终没有显出全速。修复后的用时按 { $line } 估算。
caveat-plain_http = 该网站不提供 https，因此改用 http 测试。
caveat-via_proxy = 测试经过了代理。往返时间、突发和丢包反映的是到代理的路径，而不是到网站的路径。
caveat-proxy_by_policy = 浏览器的代理由您单位的策略设定，因此页面没有按您指定的方式连接。
caveat-proxy_script_failed = 用于选择代理的脚本（PAC）无法获取或运行，因此测试没有使用它。
    .more = 您的浏览器可能还存有它的副本，走的是另一条路径。
caveat-box_between = 网站在公网上，连接却由近处的设备应答。中间有过滤设备或网关，往返时间、突发和丢包反映的是到它的路径。
caveat-left_open = 最后一批数据之后，连接保持打开并静默了 { $duration }。下载完成后这很常见；若这次下载始终没有完成，则是服务器停止了发送。
caveat-socket_evidence = 未抓包，根据测试自身的连接测量。抓包可以补充确切的丢包和排队时延。
caveat-no_socket_figures = 本系统不提供连接信息，因此只根据到达时间测量。抓包可以补充接收窗口、丢包和时延。
caveat-capture_refused = 抓包被拒绝或在此不可用，因此测试未抓包。
caveat-capture_empty = 没有抓到数据包或抓包中途断开，因此改用测试自身的连接。
caveat-capture_drops = 抓包来不及处理，漏掉了 { $count } 个数据包。它们未被算作网络丢包。
caveat-capture_missed = 抓包漏掉了实际已到达的 { $size }。这未被算作网络丢包。
caveat-capture_duplicates = 抓包中有 { $count } 个重复记录的数据包。它们未被算作重传。
caveat-quic = 这是一条 QUIC（HTTP/3）连接上耗时最长的一次传输。QUIC 加密了丢包和窗口信息，因此只能看到它的速度和突发。
caveat-cut_off = 文件在一个数据包的中间结束。此前的内容都已使用。
caveat-mid_stream = 抓包开始得比连接晚，因此不知道连接的建立过程和窗口大小。
caveat-one_direction = 抓包只包含连接的一个方向。
caveat-taken_at_server = 抓包是在服务器上进行的。时间已换算为客户端所经历的时间。
caveat-upload = 这是一次上传：数据由客户端发送。
caveat-several_sites = 抓包中有 { $count } 个网站的流量，看不出要查的是哪一个。指明网站（--site）才能确定。
caveat-several_requests = 这条连接承载了 { $count } 个请求。它们的等待和传输时间已相加，其间的停顿不算任何一方的责任。
caveat-own_backlog = 本机有 { $duration } 来不及处理到达的数据。这段时间与网站无关。
caveat-interrupted = 测试程序在本机上被耽搁了 { $duration }，可能影响了结果。
caveat-clock_stepped = 测试期间电脑的时钟被调整过，因此没有使用抓到的数据包。
caveat-time_runs_back = 这份抓包中的时间出现了倒退：时钟被调整过，或文件合并的顺序不对。其中的计时不可信，请重新抓包。
caveat-plain_http_not_tried = 因为要发送密码或令牌，所以没有尝试明文 HTTP。如果该网站不支持 HTTPS，请在网址前输入 http://。
caveat-certificate_not_in_browser = 下载凭该证书进入了网站，但浏览器没有这份证书。要测整个页面，请在浏览器的设置中导入它。
caveat-opened_once = 该地址可能是一次性链接，因此只打开了一次。再次测试或按整个页面测试都会再次打开它。
caveat-still_loading = 测试结束时页面似乎仍在加载，之后可能还有内容出现。
caveat-repeat_differed = 再次请求时，网站给出了不同的回答（HTTP { $status }），因此那一次的时间没有计入。
caveat-not_repeated_after_refusal = 密码被拒绝。再次发送可能导致账户被锁定，因此没有再试。
