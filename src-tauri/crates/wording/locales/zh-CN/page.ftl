# A whole page, and the HAR files that hold one.

## Files

failure-har_cut_off = HAR 文件不完整
    .advice = 文件在中途就结束了{ $detail ->
        [none] {""}
       *[other] （此前有 { $detail } 个完整的请求）
    }，保存或发送没有完成。
    .advice-more = 请重新保存；如果太大不便发送，请先压缩。
failure-har_damaged = HAR 文件已损坏
    .advice = 读完 { $detail } 个请求之后，内容就无法解析了。
    .advice-step = 手工修改 HAR，或把它粘贴到邮件里，都可能造成这种情况。
    .advice-more = 请重新保存，并作为文件发送。
failure-har_empty = HAR 文件中没有请求
    .advice = { $detail ->
        [none] 浏览器只在开发者工具打开时才记录。
       *[other] 其中 { $detail } 条记录都缺少地址或时间。
    }
    .advice-more = { $detail ->
        [none] 请打开开发者工具（F12），选择“网络”，重新加载页面，然后再保存 HAR。
       *[other] 请从浏览器的开发者工具重新保存。
    }
failure-not_a_har = 这既不是 HAR，也不是抓包文件
    .advice = { $detail ->
        [report] 这是一份 Burstscope 报告。
        [trace] 这是浏览器“性能”面板的录制文件。
        [lighthouse] 这是 Lighthouse 报告。
        [locked] 压缩包有密码，或使用了少见的压缩方式。
       *[other] 这是 JSON，但其中没有浏览器的记录。
    }
    .advice-more = { $detail ->
        [report] 请把它作为报告打开，或交给“burstscope export”。
        [trace] 请改从“网络”面板保存 HAR。
        [netlog] 请改从开发者工具的“网络”面板保存 HAR。
        [lighthouse] 请改从开发者工具的“网络”面板保存 HAR。
        [locked] 请先解压，再打开其中的 HAR。
       *[other] 要保存 HAR，请打开开发者工具（F12），选择“网络”，加载页面，然后导出。
    }
failure-several_hars = 压缩包中有多个 HAR 文件或日志
    .advice = 共有 { $detail } 个。
    .advice-more = 请先解压，再打开要看的那一个，或打开两个进行比较。
failure-har_too_large = HAR 文件或日志太大
    .advice = 上限是解压后 { $detail } GB。
    .advice-more = 请清空浏览器的请求列表，只加载那个慢的页面，保存时不要包含内容。
failure-too_many_requests = HAR 文件或日志中的请求太多
    .advice = 上限是 { $detail } 个。
    .advice-more = 请清空浏览器的请求列表，只加载那个慢的页面，然后重新保存。
failure-log_empty = 日志中没有请求
    .advice = { $detail ->
        [fiddler] Fiddler 只保存列表中的会话，而且只有开启“Decrypt HTTPS traffic”才能看到加密的会话。
       *[netlog] 浏览器只在“Start Logging to Disk”和“Stop Logging”之间记录，而且只有页面发出的请求才算数。
    }
    .advice-more = 请重新记录，并在此期间加载那个慢的页面。
failure-log_damaged = 日志已损坏
    .advice = { $detail ->
        [locked] 这个 Fiddler 存档有密码。
        [fiddler] 这个 Fiddler 存档无法解压。
       *[netlog] 这份网络日志在第一个请求之前就无法解析了。
    }
    .advice-more = { $detail ->
        [locked] 请不设密码重新保存。
        [fiddler] 请重新保存，并作为文件发送。
       *[netlog] 请重新记录，并作为文件发送。
    }
failure-no_such_page = 文件中没有这个页面
    .advice = 其中的页面编号是 1 到 { $detail }。
failure-page_failed = 页面本身没有加载出来
    .advice = 浏览器对页面的请求没有得到应答（{ $detail }）。
    .advice-more = 请检查地址，并看看其他网站能否打开。

## The causes that only a page has. Their attributes are as in causes.ftl.

cause-blocked_host = 有一台主机始终不应答
    .phrase = 一台始终不应答的主机
    .summary = 页面在等一台始终不应答的主机。
    .next = 请询问 IT 人员是否屏蔽了该主机，并把这份报告交给他们。
    .remedy =
        防火墙、代理或过滤器：放行该主机。如果必须屏蔽，请拒绝连接而不是丢弃数据包，让浏览器立即放弃。
        VPN 或分流隧道：检查是否有通往该主机地址的路由。
        网站：把文件放到自己的主机上，或用 async 加载，使页面不必等它。
    .check = 应当没有应答。再从另一个网络运行：那里有应答，说明是这里屏蔽了它；否则是主机本身不可用。
cause-failed_request = 有请求失败，拖住了页面
    .phrase = 失败的请求
    .summary = 页面在等一个失败的请求。
    .next = 请把这份报告发给网站管理员。
    .remedy = { $status ->
        [none] 查找该域名后面失效的服务器，或途中拒绝该请求的过滤设备。
       *[other] 在日志中查明是谁返回了 { $status } 及其原因：应用程序、限流，还是后端宕机的负载均衡器。
    }
    .check = 运行二十次，其中应有几次以同样方式失败；若一次也没有，则问题已经过去。
cause-slow_transfer = 有一个文件传得非常慢
    .phrase = 一个传得很慢的文件
    .summary = 有一个响应的速度远低于线路的能力。
    .next = 请单独测试该文件的地址以查明原因，并把两份报告都发给网站管理员。
    .remedy = 查找针对单条连接的限速。如果服务器是边生成边发送，请分析应用程序的性能。
    .remedy-nginx = nginx：查找 limit_rate。
    .remedy-cdn = 前面的 CDN 没有命中缓存，所以这可能是源站的速度。
    .check = 单独下载该文件，应当同样慢；如果很快，则这一判断有误，或问题时有时无。
cause-heavy_page = 页面太大，线路不堪重负
    .phrase = 页面本身过大
    .summary = 页面的数据占满了线路。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        把图片缩小到实际显示的尺寸，并使用 WebP 或 AVIF 格式。
        给首屏以下的图片加上 loading="lazy"。
        用 Brotli 或 gzip 压缩文本，拆分大脚本，并让浏览器缓存不变的内容。
    .check = 在更快的线路上加载，或关闭图片后加载，用时应相应缩短；用时不变则说明这一判断有误。
cause-request_chain = 请求一个接一个地发出
    .phrase = 一个接一个发出的请求
    .summary = 页面发出许多请求，每一个都要等前一个完成。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        同时发出这些请求（Promise.all），不要在循环中逐个等待；或提供一个一次返回全部数据的接口。
        把互相导入的脚本打包，或用 modulepreload 提前声明。用 link 元素代替 @import。
        CORS：设置 Access-Control-Max-Age，或从页面自己的源提供数据，使请求无需预检。
    .check = 在靠近服务器的地方加载页面，用时应随往返时间一起缩短；用时不变则说明这一判断有误。
cause-connection_limit = 请求在排队等六条连接
    .phrase = 同时进行的请求数量受限
    .summary = 使用 HTTP/1.1 时，浏览器对一台主机同时只发六个请求，其余的都要排队。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        启用 HTTP/2。
        检查 TLS 流量的代理可能只对浏览器使用 HTTP/1.1：请在代理上启用 HTTP/2，或把该网站列为例外。
        用一个请求获取多行数据，并关闭无谓占用连接的事件流。
    .remedy-nginx = nginx：http2 on;
    .remedy-apache = Apache：Protocols h2 http/1.1
    .remedy-iis = IIS：使用 HTTPS。Windows 身份验证会退回 HTTP/1.1。
    .check = HTTP 版本应为 1.1。如果是 2，则是浏览器和网站之间的某个设备降低了版本。
cause-script_time = 页面的脚本让浏览器忙个不停
    .phrase = 让浏览器忙个不停的脚本
    .summary = 网络空闲，而浏览器在运算。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        在开发者工具的“性能”面板中录制加载过程，查看其中的长任务和定时器。
        在繁重的运算之前先请求页面数据，把运算拆开，或移到 worker 中。
        在这台电脑上：试试不带扩展的窗口，并查看是否有其他繁忙的程序。
    .check = 加载时观察处理器，应有一个核心满载；如果处理器空闲，则脚本是在等定时器。
cause-page_timer = 页面在等自己的定时器
    .phrase = 页面里的定时器
    .summary = 网络和处理器都空闲，页面在等一个定时器。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        找出这个定时器：在开发者工具的“性能”面板中录制加载过程，查看停顿结束时触发了什么。
        内容一到就显示，不要等固定的延时或下一次轮询。
        如果页面在某个脚本到达之前一直隐藏自己（A/B 测试和同意工具常这样做），请缩短或去掉这个超时。
    .check = 换一台快得多的电脑和线路加载页面，停顿应当一样长；如果变短，则这一判断有误。
cause-far_host = 有一台主机离得太远
    .phrase = 与一台主机的距离
    .summary = 与一台主机的每次往返都很久，而页面需要往返很多次。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        用 CDN 或靠近用户的服务器提供页面的文件，并允许浏览器缓存它们。
        VPN 或代理：如果路径绕经其他地区，请让这个网站直连。
    .remedy-nginx = nginx：http2 on; ssl_protocols TLSv1.2 TLSv1.3; 以减少往返次数。
    .remedy-apache = Apache：Protocols h2 http/1.1，以及 SSLProtocol -all +TLSv1.2 +TLSv1.3。
    .remedy-iis = IIS：使用 HTTPS 即可启用 HTTP/2。TLS 1.3 需要 Windows Server 2022。
    .remedy-caddy = Caddy：HTTP/2、HTTP/3 和 TLS 1.3 默认已启用。请为 HTTP/3 放行 UDP 443 端口。
    .check = 分别从这里和主机附近 ping 它。即使线路空闲，从这里也应当同样久，而在那边页面应当很快。
cause-not_compressed = 页面的文本没有压缩就发送了
    .phrase = 没有压缩的文本
    .summary = 脚本、样式或数据没有压缩，体积是所需的三倍。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        为脚本、样式和数据启用 gzip 或 Brotli。
        代理或扫描设备：放行 Accept-Encoding 头，并把响应按压缩后的原样转发。
    .remedy-nginx = nginx：gzip on; gzip_proxied any; gzip_types text/css text/javascript application/javascript application/json;
    .remedy-apache = Apache：a2enmod deflate，然后 AddOutputFilterByType DEFLATE text/html text/css text/javascript application/javascript application/json
    .remedy-iis = IIS：安装静态和动态内容压缩功能，并设置 <urlCompression doStaticCompression="true" doDynamicCompression="true" />
    .remedy-caddy = Caddy：encode zstd gzip
    .check = 在开发者工具中查看该文件的响应，也从单位以外看一次。它应当没有 Content-Encoding 头；如果在外面有，则是途中的某个设备把它解压了。
cause-not_cached = 每次访问都要重新获取同样的文件
    .phrase = 浏览器不能缓存的文件
    .summary = 第二次访问又获取了浏览器本可以缓存的内容。
    .next = 请把这份报告发给网站管理员。
    .remedy =
        为脚本、样式、字体和图片发送 Cache-Control: max-age=2592000。
        在文件名中加上版本号或哈希，这样新版本仍会被立即获取。
        如果这些文件本来就允许缓存，请查看是否有证书警告、Vary 头，或每次访问都在变的地址。
    .remedy-nginx = nginx：在脚本、样式、字体和图片的 location 中设置 expires 30d; 并去掉 no-store 或 no-cache。
    .remedy-apache = Apache：对这些文件设置 Header set Cache-Control "max-age=2592000"
    .remedy-iis = IIS：在 staticContent 下设置 <clientCache cacheControlMode="UseMaxAge" cacheControlMaxAge="30.00:00:00" />
    .remedy-caddy = Caddy：header /static/* >Cache-Control "max-age=2592000"，路径换成这些文件所在的目录。
    .check = 打开开发者工具的“网络”面板，不勾选“停用缓存”，把页面打开两次。这些文件应当再次显示大小；如果显示“disk cache”，则这一判断有误。

## Each cause as a page tells it. $host and $file name the request; $whose is own or other, $owner who can fix it.

page-blocked_host = 页面等了 { $host } { $duration }，而它始终没有应答。{ $whose ->
        [own] 它可能已停机，或在{ -your }网络上被屏蔽了。
       *[other] 可能是单位的 IT 人员屏蔽了它。
    }
    .next = 请询问 IT 人员是否屏蔽了 { $host }，并把这份报告交给他们。如果没有屏蔽，请把报告发给网站管理员。
page-failed_request = 发往 { $host } 的请求 { $file } 失败了 { $count } 次{ $status ->
        [none] {""}
       *[other] （状态码 { $status }）
    }，页面因此损失了 { $duration }。
    .next = { $owner ->
        [it_staff] 请询问 IT 人员是否有设备拒绝了到 { $host } 的连接，并把这份报告交给他们。
       *[other] 请把这份报告发给网站管理员。
    }
page-slow_transfer = 页面等了 { $duration } 才收完 { $host } 的 { $file }。{ $waits ->
        [several] 连同共用这条连接的文件，
       *[single] {""}
    }这 { $size } 的传输速度只有 { $speed }{ $line ->
        [none] {""}
       *[other] ，而{ -your }线路至少能达到 { $line }
    }。
    .next = { $owner ->
        [it_staff] 慢的可能是通往网站的路径。请把这份报告交给 IT 人员。
       *[other] 请把这份报告发给网站管理员。{ $alone ->
            [tested] {""}
           *[untested] 单独测试该文件的地址，可以查明它为什么慢。
        }
    }
page-heavy_page = 页面需要 { $size } 数据，以约 { $line } 的速率占满了线路。
    .more = 等得最久的文件来自 { $host }。
    .next = 请把这份报告发给网站管理员，他们可以给页面瘦身。更快的线路也有帮助。
page-link_capacity = 页面大小正常，但它的文件合起来也只有约 { $line }。
    .more = { -your }线路看来只有 { $line }。
    .next = 请测试一个大文件，看看是什么限制了线路。如果低于您购买的带宽，请先用网线代替 Wi-Fi 试试，再联系运营商。
page-request_chain = 页面一个接一个地发出 { $count } 个请求（主要发往 { $host }），每一个都要等前一个完成。一共用去 { $duration }，其中每次往返 { $rtt }。
    .next = 请把这份报告发给网站管理员。更快的线路不会有帮助。
page-connection_limit = { $host } 只使用 HTTP/1.1，浏览器对它同时只能发六个请求。有 { $count } 个请求在排队，页面为此等了 { $duration }。
    .next = 请把这份报告发给网站管理员，他们可以启用 HTTP/2。更快的线路不会有帮助。
page-script_time = { $factor ->
        [none] 有 { $duration } 的时间，页面并没有在等网络。
       *[other] 页面的脚本要和其他程序争用处理器，因此用了 { $duration }。
    }
    .more = { $confidence ->
        [high] 浏览器在忙于运行它的脚本。
       *[other] 它的脚本不是在运算，就是在等定时器。
    }
    .next = { $factor ->
        [none] 请把这份报告发给网站管理员。如果在别的电脑上很快，请让 IT 人员检查这台电脑。
       *[other] 请关闭不需要的程序和标签页，然后再测一次。如果电脑一直很忙，请让 IT 人员检查。
    }
page-page_timer = 有 { $duration } 的时间，页面并没有在等网络{ $confidence ->
        [high] ，也没有在运算。它在等自己的定时器。
       *[other] 。它似乎在等自己的定时器，但也可能是脚本在运算。
    }
    .next = 请把这份报告发给网站管理员。更快的线路不会有帮助。
page-far_host = 与 { $host } 每往返一次要 { $rtt }，而页面需要一次接一次地往返。
    .more = 这段距离让它多用了 { $cost }。
    .next = { $owner ->
        [it_staff] 每台主机都这么远，从这里出去的路径可能绕了远。请询问 IT 人员是否经过了其他地区的 VPN 或代理。
       *[other] 请把这份报告发给网站管理员，他们可以从更近的地方提供页面。如果正在使用 VPN，请试试断开它。
    }
page-not_compressed = 页面有 { $size } 文本没有压缩，其中最大的是 { $host } 的 { $file }。
    .more = 压缩后只有约三分之一，页面可以快 { $cost }。
    .next = { $owner ->
        [it_staff] 所有网站的文本都没有压缩。请询问 IT 人员是否有代理或扫描设备把它解压了，并把这份报告交给他们。
       *[other] 请把这份报告发给网站管理员，他们可以启用压缩。
    }
page-not_cached = 第二次访问又获取了 { $count } 个浏览器本可以缓存的文件，其中最大的是 { $host } 的 { $file }。
    .more = 每次访问都因此多用 { $cost }。
    .next = 请把这份报告发给网站管理员，他们可以允许浏览器缓存这些文件。
page-server_wait = 页面等了 { $duration }，{ $host } 才应答对 { $file } 的请求。
    .more = 如果 { $host } 及时应答，只需约 { $expected }。{ $waits ->
        [several] 共有 { $count } 个请求这样等待，若没有这些等待，页面可快 { $cost }。
       *[single] {""}
    }{ $whose ->
        [own] {""}
       *[other] 这台主机属于另一个网站。
    }
    .next = { $owner ->
        [it_staff] 其他请求也等得一样久，问题可能出在代理或扫描设备上。请把这份报告交给 IT 人员。
       *[other] 请把这份报告发给网站管理员{ $whose ->
            [own] {""}
           *[other] ，是他们选用了 { $host }，也可以让页面不再等它
        }。
    }
page-redirects = 这个地址先经过 { $count } 个别的页面才到达真正的页面，用去 { $duration }。
    .more = 停留最久的是 { $host }。
    .next = 请把这份报告发给网站管理员。如果绕道的是您单位的统一登录，也请交给 IT 人员。
page-slow_dns = 页面等了 { $duration } 才解析出域名 { $host }，正常只需 { $expected }。
    .next = { $owner ->
        [site] 其他域名解析得很快。请把这份报告发给网站管理员；如果您单位会过滤域名，也请交给 IT 人员。
       *[other] 请让 IT 人员检查这台电脑的 DNS 服务器，并把这份报告交给他们。
    }
page-connect_retry = 页面等了 { $duration } 才连上 { $host }，正常只需 { $expected }。
    .more = 第一次连接请求似乎没有得到应答。
    .next = { $owner ->
        [site] 其他主机连接得很快。请把这份报告发给网站管理员。
       *[other] 请把这份报告交给 IT 人员。
    }
page-slow_tls = 页面等了 { $duration } 才完成与 { $host } 的加密握手，正常只需 { $expected }。
    .more = { $missing ->
        [none] {""}
       *[other] 网站只发送了自己的证书，没有附上签发者的证书，浏览器只好先从别处获取。
    }
    .next = { $owner ->
        [site] 请把这份报告发给网站管理员。
       *[other] 请询问 IT 人员是否有设备在检查加密连接，并把这份报告交给他们。
    }
page-slow_proxy = { $step ->
        [script] 浏览器要先等代理脚本（PAC）{ $duration }，才能发出任何请求。
        [failover] 浏览器先为一个没有应答的代理等了 { $duration }，才改用下一条途径访问 { $host }。
        [tunnel] 代理用了 { $duration } 才建立到 { $host } 的连接。
       *[choice] 浏览器用了 { $duration } 才确定访问 { $host } 该用哪个代理。
    }
    .more = { $step ->
        [script] 每次启动浏览器或更换网络之后，都要这样等一次。
        [failover] 浏览器每五分钟会再试一次该代理。
       *[other] { $waits ->
            [several] 共有 { $count } 个请求这样等待，否则页面可以快 { $cost }。
           *[single] {""}
        }
    }
    .next = { $step ->
        [failover] 请让 IT 人员把失效的代理从代理脚本（PAC）或代理列表中去掉，并把这份报告交给他们。
        [tunnel] 请询问 IT 人员代理为什么连接得慢，并把这份报告交给他们。
       *[other] 请让 IT 人员检查代理脚本（PAC）及其自动发现，并把这份报告交给他们。
    }
page-unexplained = 页面在 { $host } 的 { $file } 上等了 { $duration }，而浏览器没有记录在等什么。
    .next = 请单独测试该地址，这样可以测出每一步的用时。
page-seen-in-log = 页面为 { $host } 的 { $file } 多等了 { $cost }，浏览器自己的连接显示了原因。
    .more = { $summary }
page-tested-alone = 页面为 { $host } 的 { $file } 多等了 { $cost }，因此单独测试了这个文件。
    .more = { $summary }

page-healthy = 没有哪台主机、哪个请求或脚本拖住页面。时间花在了绘制页面和与各主机之间正常的往返上{ $rtt ->
        [none] {""}
       *[other] ，每次约 { $rtt }
    }。
    .title = 未发现故障
page-long = 页面用了 { $total }，但并没有哪一台主机、哪个请求或脚本单独拖住它。
    .more = 其中最大的一部分是“{ $phase }”，占 { $part }。
    .title = 没有哪一项延误能解释这段等待
page-long-second = 第一次访问很快，第二次却用了 { $total }，但并没有哪一台主机、哪个请求或脚本单独拖住它。
    .more = 请再测一次，看看是否一直如此。
page-second-visit = 第一次访问很快，第二次却用了 { $total }。
    .more = { $summary }
page-too-little = 页面还没就绪，记录就结束了；或者其中没有用户要等的内容。
    .more = 请重新记录，等页面加载完再保存。
    .title = 信息太少，无法判断
page-only-sign_in_page = 只测到了登录页面
page-only-only_document = 只测到了页面本身的文件
page-gain-hidden = 只解决这一项省不了多少时间，因为同时还有另一项延误。两项都需要解决。

## What else is worth a sentence

page-of-several = 文件中有 { $pages } 个页面。这是第 { $number } 个{ $rank ->
        [slowest] ，也是最慢的一个
       *[other] {""}
    }：{ $url }
page-still-waiting = 记录结束时，页面仍在等 { $host } 的 { $file }，所以实际用时比这更长。
page-cut-short = 页面一直没有停止活动，因此记录被结束了。此后的内容没有计入。
page-slow-later = 页面就绪之后，在 { $at } 时，对 { $host } 的 { $file } 的请求用了 { $took }。这里没有把它计入。如果您觉得慢的正是这一步，请单独记录它。
page-slow-background = { $host } 的 { $file } 用了 { $took }，但您看到的内容都不用等它。
page-failures = { $count ->
        [1] 页面需要的一个文件没有加载出来：{ $host } 的 { $file }。
       *[other] 页面需要的 { $count } 个文件没有加载出来，第一个是 { $host } 的 { $file }。
    }
page-blocked-confirms = 已验证：屏蔽 { $host } 后，页面用时 { $measured }，预测值是 { $predicted }。这证实了页面在等它。
page-blocked-partly = 已验证：屏蔽 { $host } 后，页面用时 { $measured }，预测值是 { $predicted }。可见这台主机只是延误的一部分原因。
page-blocked-refutes = 已验证：屏蔽 { $host } 后，页面仍用时 { $measured }，预测值是 { $predicted }。这与上述判断不符。
page-blocked-breaks = 已验证：屏蔽 { $host } 后，页面用时 { $measured }，预测值是 { $predicted }，但页面不再能完整加载。它离不开这台主机，所以这次验证说明不了多少。
page-alone = { $count ->
        [none] 单独获取 { $file }{" "}
       *[other] 为了与页面在同一连接上的文件总量相当，同时获取 { $count } 份 { $file }，
    }用时 { $total }。{ $title }。
page-alone-failed = 单独获取 { $host } 的 { $file } 失败了：{ $title }。
page-alone-differs = 单独获取 { $file } 得到的应答与浏览器中的不同（状态码 { $code }），因此这次测试说明不了问题。
page-warm = 第二次访问时，{ $requests } 个文件中有 { $cached } 个来自缓存，用时 { $total }{ $trouble ->
        [same] ，同样的问题仍然存在
        [gone] ，没有再遇到这个问题
       *[other] {""}
    }。
page-unread = 文件中有 { $count } 条记录缺少地址或时间，没有计入。页面等的可能正是缺少的那部分。
page-inferred = 这份记录没有说明每个文件是由谁请求的，因此是根据时间推断的。Chrome 或 Edge 保存的 HAR 会说明这一点。
page-method = 用户要等的最后一项内容到达时，页面即为就绪；统计脚本、轮询和数据流不算在内。从这一刻起，沿着每个请求所等待的对象往回追溯，就得到等待链。每项发现的代价，来自去掉它之后对页面加载的重演。

evidence-browser = 浏览器自己对页面的记录
fact-requests = 请求数
fact-hosts = 主机数
fact-page = 页面
fact-recorded-by = 记录工具
fact-first-paint = 首次绘制
fact-largest-paint = 最大内容绘制
fact-parsed = 解析完成
    .meaning = DOMContentLoaded：文档及阻塞它的脚本都已完成。
fact-load-event = load 事件
    .meaning = 它也会等没人看得见的统计脚本，却不等脚本请求的数据。
fact-ready = 就绪
    .meaning = 用户要等的最后一项内容已经到达。
phase-browser = 脚本与排队
    .meaning = 浏览器自己的工作，以及被它暂缓的请求。
group-page = 页面
heading-waits = 页面等得最久的是什么
heading-own-hosts = 网站自己的主机
heading-other-hosts = 其他网站的主机
heading-pages = 此文件中的页面
host-row = 等待 { $waited }，{ $count } 个请求，{ $bytes }{ $failed ->
        [none] {""}
       *[other] ，{ $failed } 个失败
    }

step-queue = 排队
step-connection_queue = 排队等连接
step-proxy = 查找代理
step-dns = 域名解析
step-connect = 连接
step-tls = 加密握手
step-send = 发送
step-wait = 等待
step-receive = 传输
step-failing = 没有应答
step-retry_pause = 重试前的停顿
step-browser = 脚本与绘制

## The waterfall

waterfall = 页面在等什么
    .meaning = 每一条是一个请求。颜色鲜明的那些就是您所等待的链条。
waterfall-hosts = 各主机的等待时间
waterfall-waited = 等待时间
waterfall-failed = { $count } 个失败
waterfall-more-hosts = 再显示 { $count } 台主机
waterfall-fewer-hosts = 少显示一些主机
waterfall-only-host = 只显示这台主机的请求
waterfall-filter = 按地址、类型或状态筛选
waterfall-only-chain = 只看等待链
waterfall-shown = { $all } 个请求中的 { $shown } 个
waterfall-none = 没有符合条件的请求。
waterfall-keys = 用上下方向键选择请求，加号和减号缩放，左右方向键沿时间移动。
waterfall-request = 请求
waterfall-took = 用时
waterfall-drag = 在横条上拖动即可放大
waterfall-printed = 已打印 { $all } 个请求中的 { $shown } 个。其余的已被筛掉，或篇幅不够。
waterfall-unlisted-hosts = 另有 { $count } 台主机未列出。
waterfall-close = 关闭详情
waterfall-alone = 单独测试该请求
role-chain = 在所等待的链条上
role-needed = 页面需要它，但它是在等别的内容时到达的
role-background = 没有人在等它
role-later = 页面静止之后才请求的
request-started = 开始于
request-type = 类型
request-result = 结果
request-asked-by = 请求者
request-size = 大小
request-unpacked = { $wire }（解压后 { $content }）
request-priority = 优先级
priority-lowest = 最低
priority-low = 低
priority-medium = 中
priority-high = 高
priority-highest = 最高
served-cache = 来自缓存
served-service_worker = 来自 Service Worker
kind-document = 页面
kind-frame = 内嵌页面
kind-stylesheet = 样式表
kind-script = 脚本
kind-font = 字体
kind-image = 图片
kind-media = 音频或视频
kind-data = 数据
kind-preflight = CORS 预检
kind-beacon = 信标
kind-event_stream = 事件流
kind-web_socket = WebSocket
kind-prefetch = 预取
kind-other = 其他
ending-unfinished = 未完成
ending-timed_out = 超时
ending-no_such_name = 找不到域名
ending-refused = 被拒绝
ending-unreachable = 无法到达
ending-reset = 被中断
ending-tls_failed = TLS 失败
ending-proxy_failed = 代理失败
ending-blocked = 被屏蔽
ending-cancelled = 已取消
ending-failed = 失败
