failure-bad_address = 这不是网址
    .advice = { $detail ->
        [port] 冒号后的端口必须是不超过 65535 的数字。
        [login] 无法确定密码在哪里结束。
        [words] 网址旁边还有其他文字。
        [gap] 其中“...”处的机密内容已被去掉。
       *[other] 请按 example.org/file.zip 的样子输入，或从浏览器粘贴。
    }
    .advice-more = { $detail ->
        [login] 请把密码中的 / 写成 %2F，? 写成 %3F，# 写成 %23。
        [words] 请只粘贴网址，或粘贴浏览器“复制为 cURL”、“复制为 PowerShell”或“复制为 fetch”得到的一个完整请求。
        [gap] 请从原处复制完整的网址。
       *[other] {""}
    }{ $detail ->
        [login] 如果没有密码，请把 @ 写成 %40。
       *[other] {""}
    }
failure-unsupported_scheme = 只能测试 http 和 https
    .advice = 该地址以“{ $detail }:”开头。
    .advice-more = 如果它是抓包文件，请作为抓包文件打开。
failure-bad_ca_file = 无法使用该证书文件
    .advice = 文件中必须是 PEM 或 DER 格式的证书。
    .advice-more = { $detail }
failure-bad_header = 无法使用某个请求头
    .advice = 请写成一行“名称: 值”。
    .advice-more = { $detail }
failure-private_address = 公网页面指向了内网地址
    .advice = 没有联系 { $detail }。
    .advice-more = 如果确实要测试它，请自行输入。
failure-no_such_name = 没有这个名称的网站
    .advice = 请检查 { $detail } 的拼写。
    .advice-more = 内部网站可能需要连接单位网络或 VPN。
failure-dns_failed = 无法解析该名称
    .advice = 没有 DNS 服务器回答对 { $detail } 的查询。
    .advice-ask = 请确认已联网；若已联网，请告知 IT 人员。
failure-refused = 服务器拒绝连接
    .advice = { $detail } 上没有服务在监听。
    .advice-more = 请检查端口；网站也可能已停机。
failure-unreachable = 没有通往服务器的路由
    .advice = 本机无法到达 { $detail }。
    .advice-more = 请检查网络连接和 VPN。在 Mac 上访问本地网络中的服务器，还需在“系统设置”、“隐私与安全性”、“本地网络”中允许 Burstscope。
failure-connect_timeout = 服务器没有应答
    .advice = 连接 { $detail } 超时。
    .advice-more = 网站可能已停机，或被防火墙拦截。
failure-certificate_untrusted = 网站的证书不受信任
    .advice = 本机不认识 { $detail } 的证书颁发者。
    .advice-more = 可能是网站配置有误，也可能有过滤设备或 Wi-Fi 登录页面挡在中间。
    .advice-ask = 请咨询 IT 人员。
failure-certificate_too_long = macOS 拒绝了网站的证书
    .advice = { $detail } 的证书有效期超过了 macOS 的上限；单位自己签发的证书最长为 825 天。
    .advice-more = Safari 同样会拒绝它，而 Chrome 和 Edge 未必。要测试下载，请提供其颁发者的证书（--ca-file）。
    .advice-ask = 请网站的管理者换用有效期更短的证书。
failure-certificate_expired = 网站的证书已过期
    .advice = { $detail } 的证书今天不在有效期内。
    .advice-more = 请检查本机日期；若日期正确，则须由网站续期。
failure-certificate_wrong_name = 证书属于另一个网站
    .advice = 证书中没有 { $detail }。
    .advice-step = 请检查地址。
    .advice-more = 在公共 Wi-Fi 上，可能是登录页面挡在中间。
failure-tls_failed = 无法建立安全连接
    .advice = 服务器的这个端口可能不支持 https，或只有 Burstscope 不支持的加密套件。
    .advice-step = 若浏览器能打开，请按网页测试。
    .advice-more = （{ $detail }）
failure-tls_timeout = 加密握手超时
    .advice = { $detail } 接受连接后就没有了回应。
    .advice-more = 它可能过载，也可能是大数据包在途中消失，某些 VPN 会这样。
failure-no_response = 服务器始终没有开始应答
    .advice = 请求已发往 { $detail }，但直到超时应答仍未开始。
    .advice-ask = 如果其他网站正常，请告知网站管理员。
failure-closed_early = 服务器未应答就断开了
    .advice = { $detail } 在收到请求后关闭了连接。
    .advice-more = 网站或途中的过滤设备可能拒绝了它。
failure-bad_response = 服务器的应答无法理解
    .advice = 它不是有效的 HTTP，或 HTTP/2 的响应头太大。
    .advice-more = （{ $detail }）
failure-headers_too_large = 服务器的响应头太大
    .advice = 它们远远超出了网站通常发送的量。
    .advice-more = 须由网站减少响应头或缩小 Cookie。
failure-redirect_loop = 网站在循环重定向
    .advice = 即使回传了 Cookie，它仍不断转发请求，最后一次转到 { $detail }。
    .advice-more = 它可能需要登录；否则须由网站修复。
failure-too_many_redirects = 网站重定向的次数太多
    .advice = 重定向 { $detail } 次之后它仍在转发请求，浏览器到此也会放弃。
    .advice-more = 须由网站修复。
failure-bad_redirect = 网站重定向到的不是网址
    .advice = 它指向“{ $detail }”。
failure-body_reset = 下载途中连接被重置
    .advice = { $detail } 或途中的防火墙中断了连接。
    .advice-more = 下面是中断之前测到的结果。
failure-body_cut_short = 下载提前结束
    .advice = { $detail } 还没发完所声明的数据就关闭了连接。
    .advice-more = 下面是此前测到的结果。
failure-connection_lost = 连接已断开
    .advice = 无法再连到 { $detail }。
    .advice-step = 可能是 Wi-Fi 或 VPN 断了，也可能是服务器宕机；请检查网络连接后重新测试。
    .advice-more = 下面是此前测到的结果。
failure-bad_proxy = 无法使用该代理地址
    .advice = 请写成 http://host:port、https://host:port 或 socks5://host:port。
    .advice-more = { $detail }
failure-proxy_unreachable = 代理没有应答
    .advice = 无法连接 { $detail }，或它不是这种代理。
    .advice-ask = 请检查代理设置，或咨询 IT 人员。
failure-proxy_login = 代理需要用户名和密码
    .advice = 请随代理一起提供，写成 user:password@{ $detail }。
    .advice-step = 若已提供，则它们未被接受。
    .advice-more = 若代理平时无需输入即可通过，说明本机没有 Kerberos 票据：请重新登录。
failure-proxy_scheme = 代理要求的登录方式 Burstscope 不支持
    .advice = 它要求 { $detail }。
    .advice-more = Burstscope 支持 Negotiate、NTLM、Digest 和 Basic。
    .advice-ask = 请向 IT 人员申请例外，或按网页测试该网站。
failure-proxy_refused = 代理不肯连接该网站
    .advice = 它的回答是“{ $detail }”。
    .advice-ask = 网站可能被屏蔽或已停机；请咨询 IT 人员。
failure-cancelled = 测试已取消
    .advice = 下面是取消之前测到的结果。
failure-file_unreadable = 无法读取该文件
    .advice = { $detail }
failure-not_a_file = 这是文件夹、管道或设备
    .advice = 请把抓包保存为普通文件后再打开。
failure-file_empty = 文件是空的
    .advice = 请重新抓包，并在停止抓包之后再复制文件。
failure-file_etl = 这是 Windows 事件跟踪文件（.etl），不是抓包文件
    .advice = 请用“pktmon etl2pcap 文件.etl”转换（若来自 netsh trace 则用 etl2pcapng），再打开转换结果。
failure-file_har = 这是浏览器的 HAR 日志，其中没有数据包
    .advice = 其中没有可列出的连接。
    .advice-more = 请用“burstscope analyze”查看页面在等待什么。
failure-file_archive = 这是压缩包
    .advice = 请先解压，再打开其中的抓包文件。
    .advice-more = 只有 gzip、zstd 和 lz4 可以直接打开。
failure-file_netmon = 这是 Microsoft Network Monitor 的抓包文件
    .advice = 请用“editcap -F pcapng”转换，或在 Wireshark 中另存为 pcapng。
failure-file_unknown = 这不是抓包文件
    .advice = Burstscope 可以打开 Wireshark 和 tcpdump 写出的 pcap 与 pcapng 文件，以及浏览器的 HAR 文件。
failure-file_damaged = 抓包文件已损坏
    .advice = 请以二进制方式重新复制，或重新抓包。
    .advice-more = （{ $detail }）
failure-file_link_type = Burstscope 无法读取这种网络的抓包
    .advice = 其链路类型为 { $detail }。
    .advice-more = 请改在以太网、Wi-Fi 或 VPN 接口上抓包。
failure-only_quic = 抓包中只有 QUIC（HTTP/3）
    .advice = QUIC 只能看出速度和突发，而这里传输的数据太少，连这些也看不出。
    .advice-more = 请在浏览器中关闭 HTTP/3 后重新抓包，或在这里直接测试该地址。
failure-no_tcp = 抓包中没有 TCP
    .advice = 请检查接口和过滤器，并在下载期间重新抓包。
    .advice-more = 加密的 Wi-Fi 和 VPN 流量须在其内侧抓取。
failure-no_such_connection = 抓包中没有这条连接
    .advice = 其连接列表中没有第 { $detail } 号。
failure-no_data = 这条连接没有传输数据
    .advice = 与 { $detail } 之间没有传输任何内容。
    .advice-more = 请另选一条连接，或记录完整的下载过程。
failure-not_a_get = 只能测试普通的下载
    .advice = 粘贴的请求使用了 { $detail }，可能会改动网站上的内容。
    .advice-more = 请改为复制一个 GET 请求。
failure-bad_paste = 无法读取粘贴的请求
    .advice = 请在浏览器的网络面板中对一个请求选择“复制为 cURL”、“复制为 PowerShell”或“复制为 fetch”，并完整粘贴。
    .advice-more = { $detail ->
        [quote] 有一个引号没有闭合。
        [several] 其中包含不止一个请求。
        [syntax] 内容不完整，或已被改动。
       *[other] 无法使用：{ $detail }
    }
failure-link_too_long = 地址太长，无法放进链接
    .advice = 上限是 { $detail } 个字符。
    .advice-more = 请改用较短的地址，例如指向该文件的页面。
failure-bad_link = 无法使用该测试请求
    .advice = 链接或文件不完整，或来自更新版本的 Burstscope。
    .advice-more = （{ $detail }）
    .advice-ask = 请服务台重新发送。
failure-not_a_report = { $detail ->
        [folder] 文件夹中没有报告
       *[other] 这不是 Burstscope 报告
    }
    .advice = 请打开由 Burstscope 保存的 .burstscope、.json 或 .html 文件。
failure-too_many_reports = 报告太多
    .advice = 一次最多 { $detail } 份。请把同一网站、同一周的报告单独放进一个文件夹。
failure-report_damaged = 报告已损坏
    .advice = 请对方以附件形式重新发送。
    .advice-step = 原文件未被改动。
    .advice-more = （{ $detail }）
failure-report_too_new = 报告来自更新版本的 Burstscope
    .advice = 它的格式版本是 { $detail }。
    .advice-more = 请升级 Burstscope 后再打开。
failure-report_too_large = 文件太大，不可能是报告
    .advice = 上限是 { $detail } MB，Burstscope 写出的报告不会这么大。
    .advice-more = 如果是抓包文件，请按抓包文件打开。
failure-report_too_complex = 报告的内容超出了 Burstscope 会写出的范围
    .advice = 它的条目太多，或嵌套太深。
    .advice-more = 请让对方按保存时的原样重新发送。
failure-file_too_large = 抓包文件太大
    .advice = 上限是 { $detail } GB。
    .advice-more = 请用“editcap -c 1000000”拆分，或只保留与该网站有关的部分。
failure-unpacked_too_large = 抓包文件解压后太大
    .advice = 压缩文件的上限是 { $detail } GB。
    .advice-more = 如果来源可信，请自行解压后再打开。
failure-too_many_packets = 抓包文件里的数据包太多
    .advice = 上限是 { $detail },000,000 个。
    .advice-more = 请用“editcap -c 1000000”拆分，或只保留与该网站有关的部分。
failure-too_many_connections = 抓包文件里的连接太多
    .advice = 连接和域名查询的上限各是 { $detail },000,000 个。
    .advice-more = 请只保留与该网站有关的部分，例如用“tcpdump -r FILE -w NEW host ADDRESS”。
failure-connection_too_long = 这个连接的数据包太多
    .advice = 上限是 { $detail },000,000 个。
    .advice-more = 请用“editcap -c 1000000”拆分抓包文件，再打开第一部分。
failure-too_large = 请求太长
    .advice = 上限是 { $detail }。
    .advice-more = 请只粘贴一个请求，或去掉网站不需要的请求头。
failure-cannot_save = 无法保存文件
    .advice = 原有的内容没有丢失。
    .advice-step = 请检查磁盘是否已满，或另选一个文件夹。
    .advice-more = （{ $detail }）
failure-unknown_form = 文件扩展名不对应任何导出形式
    .advice = 请让“{ $detail }”以 .html、.txt、.json、.burstscope、.csv、.har 或 .pcapng 结尾。
failure-no_packets = 这份报告中没有数据包
    .advice = 测试时没有抓包。
    .advice-more = 请导出其他形式，或开启抓包后重新测试。
failure-internal = Burstscope 自身出错
    .advice = 这与网站无关。
    .advice-more = （{ $detail }）
failure-no_common_cipher = 服务器没有 Burstscope 支持的加密方式
    .advice = { $detail } 支持 https，但没有接受所提供的任何加密方式。
    .advice-step = 多数情况下它只有较旧的加密套件，浏览器可能仍然接受：请按网页测试。
    .advice-more = 也可能它没有这个域名的证书。网站应提供 TLS 1.3，或带 ECDHE 和 AES-GCM 的 TLS 1.2。
failure-bad_client_certificate = 无法使用您的客户端证书
    .advice = { $detail ->
        [no_certificate] 文件中没有证书。
        [no_key] 没有找到私钥。
        [mismatch] 该私钥属于另一张证书。
        [key_kind] Burstscope 无法使用这种私钥。
        [encryption] Burstscope 无法打开以这种方式加密的私钥。
        [too_large] 文件超过 1 MB，不可能是证书。
        [no_store] 本系统没有个人证书存储区。
        [none_stored] 系统的证书存储区中没有有效的个人证书，或没有该名称的证书。
       *[other] { $detail }
    }
    .advice-more = { $detail ->
        [no_certificate] 请提供 PEM 或 DER 格式的证书，或 PKCS#12 文件（.p12、.pfx）。
        [no_key] 请同时提供私钥文件（--key），或连同私钥重新导出证书。
        [mismatch] 请提供配对的证书和私钥。
        [key_kind] 支持 2048 位及以上的 RSA、ECDSA 和 Ed25519。
        [encryption] 请用“openssl pkcs8 -topk8”转换，或用 AES 重新导出。
        [no_store] 请以文件形式提供证书（--cert）。
       *[other] {""}
    }
    .advice-ask = { $detail ->
        [none_stored] 请向 IT 人员申请。
       *[other] {""}
    }
failure-client_certificate_password = 证书密码缺失或不正确
    .advice = 无法打开 { $detail }。
    .advice-more = 在命令行中，请把密码放入环境变量 BURSTSCOPE_CERT_PASSWORD。
failure-client_certificate_needed = 网站要求客户端证书
    .advice = { $detail } 只允许出示证书的用户访问，而当前没有它接受的证书。
    .advice-ask = 请选择您的证书（命令行中用 --cert 或 --system-cert），或向 IT 人员申请。
failure-client_certificate_refused = 网站不接受您的客户端证书
    .advice = 已向 { $detail } 出示证书，但被拒绝。
    .advice-more = 证书可能已过期，或颁发者不受该网站信任。
    .advice-ask = 请换一张证书，或咨询 IT 人员。
failure-no_ticket = 本机没有可用于登录的票据
    .advice = 网站要求公司账户登录（Kerberos 或 NTLM），但系统没有给出票据。
    .advice-step = 请连接公司网络或 VPN 并重新登录；在 Linux 或 macOS 上请运行 kinit。
    .advice-more = （{ $detail }）
failure-login_refused = 网站不接受您的公司账户登录
    .advice = 已向 { $detail } 发送 Kerberos 或 NTLM 登录，但被拒绝。
    .advice-more = 请检查本机时钟，并使用网站的完整域名。
    .advice-ask = 否则请向 IT 人员确认您的账户是否有权使用。
failure-login_timeout = 登录超时
    .advice = 时间用尽时，本机仍在等待公司域控制器签发票据。
    .advice-more = 这并不说明 { $detail } 有问题。
    .advice-ask = 请检查 VPN，并告知 IT 人员。
failure-proxy_no_ticket = 本机没有用于代理的票据
    .advice = 代理要求公司账户登录（Kerberos 或 NTLM），但系统没有给出票据。
    .advice-step = 请连接公司网络或 VPN 并重新登录；在 Linux 或 macOS 上请运行 kinit。
    .advice-more = （{ $detail }）
failure-proxy_login_refused = 代理不接受您的公司账户登录
    .advice = 已向 { $detail } 发送 Kerberos 或 NTLM 登录，但被拒绝。
    .advice-more = 若代理接受密码，请写成 user:password@{ $detail }。
    .advice-ask = 请检查本机时钟，并咨询 IT 人员。
failure-proxy_certificate = 代理的证书不受信任
    .advice = { $detail } 的证书颁发者未知、已过期，或属于其他域名。
    .advice-more = 没有向它发送任何内容。
    .advice-ask = 请咨询 IT 人员。
failure-bad_preset = 无法使用管理员的预设
    .advice = Burstscope 将不使用预设继续运行。
    .advice-ask = 请告知服务台：{ $detail }
failure-bad_mail_address = 服务台的地址不是邮件地址
    .advice = 请用一个邮件地址（例如 help@example.com）代替“{ $detail }”。
failure-cannot_open = 没有程序可以打开它
    .advice = 请自行打开：{ $detail }
failure-no_such_site = 抓包中没有该网站的内容
    .advice = 其中没有连往 { $detail } 的连接。
    .advice-more = 请检查名称，或从连接列表中选择。
failure-tls_alert = 安全连接被中止
    .advice = { $detail ->
        [encrypted] 客户端中止了握手，很可能是因为证书。
       *[other] 一方以警报“{ $detail }”拒绝了握手。
    }
    .advice-ask = 请告知网站管理员；如果有过滤设备在检查连接，请告知 IT 人员。
failure-would_replace = 该地址上已有文件
    .advice = 没有替换任何内容。
    .advice-step = 上传会用填充数据覆盖 { $detail }。
    .advice-more = 请换一个未使用的名称，或允许替换（--replace）。
failure-may_replace = 该地址上可能已有文件
    .advice = 没有替换任何内容。
    .advice-more = 网站不肯说明 { $detail } 上是否已有文件，或者要把上传转到另一个地址。如果那里的内容可以被填充数据覆盖，请允许替换（--replace）。
failure-not_our_file = 已有另一个同名文件
    .advice = { $detail } 保持原样。
    .advice-more = Burstscope 只覆盖它自己先前导出的文件，绝不覆盖只读文件、监测记录或生成报告所用的文件。请换一个名称。
failure-other_watch = 该文件不是这些地址的监测记录
    .advice = { $detail } 保持原样。
    .advice-step = 请换一个名称；如要继续先前的监测，请给出相同的地址。
    .advice-more = 带随机标识的地址总是需要新的文件。
failure-opens_once = 带令牌的地址只打开一次
    .advice = { $detail ->
        [file] 它指向一个文件，浏览器无法为其计时，而且它可能是一次性链接。
       *[other] 它可能是一次性链接，因此不会反复请求。
    }
    .advice-more = { $detail ->
        [file] 请用新的链接按下载测试（burstscope fetch）。
       *[other] 请使用不带令牌的地址；如果网站需要令牌，请通过请求头提供。
    }
failure-secret_in_path = 此地址不能转交他人
    .advice = 它的路径中含有令牌或邮件地址。
    .advice-more = 请改用通向它的那个页面的地址。
failure-password_refused = 密码被拒绝
    .advice = { $detail } 没有接受它。
    .advice-step = 再次发送可能导致账户被锁定，因此没有再试。
    .advice-more = 请更正后重新开始。
failure-needs_newer = 此内容需要更新版本的 Burstscope
    .advice = 报告来自较新的版本，此处的内容当前版本无法读取。
    .advice-more = 请更新 Burstscope 后重新打开。

newer-verdict = 查看原因需要更新版本的 Burstscope
    .summary = 较新版本的 Burstscope 得出了当前版本无法读取的结论。
    .summary-more = 请更新 Burstscope，以查看原因以及谁能解决。
newer-value = 需要更新版本的 Burstscope
newer-parts = 此报告的部分内容需要更新版本的 Burstscope，因此未显示（{ $names }）。
link-without-secret = 链接中不含密码、Cookie 或令牌。打开链接的人需要自行登录。
file-replaced = 已替换现有文件 { $file }
