# 代替网站返回的内容。每条包含标题、返回了什么，以及下一步。
# $host 是实际应答的主机（若不是所请求的主机）；$to 是页面跳转的目标；两者都可能是 "none"。

cause-not_tested = 没有测到网站本身
    .phrase = 网站以外的内容
    .summary = 返回的是别的内容，所以这些时间不能说明网站的快慢。
    .next = 用浏览器打开这个地址，看看返回了什么，然后重新测试。
    .remedy = 按网页测试并登录，或粘贴浏览器中“复制为 cURL”的请求。
    .check = 在浏览器的无痕窗口中打开这个地址。如果直接出现真正的内容，则此结论有误。

instead-sign_in_form = 未测到：返回的是登录页
    .summary = { $host ->
        [none] 网站要求先登录。
       *[other] 网站把{ -you }转到 { $host } 去登录。
    }只测到了登录页本身。
    .next = 通过浏览器登录，或从已登录的浏览器中粘贴请求。
    .remedy = 在终端中：burstscope page URL --sign-in，或用浏览器的“复制为 cURL”代替地址。
instead-password = 未测到：网站要求登录
    .summary = 不登录，网站就拒绝应答（HTTP { $status }）。只测到了这次拒绝。
    .next = 通过浏览器登录，或从已登录的浏览器中粘贴请求。
    .remedy = 在终端中：burstscope page URL --sign-in，或用浏览器的“复制为 cURL”代替地址。
instead-company_login = 未测到：网站要求公司账号登录
    .summary = 网站要求验证身份（HTTP { $status }）。只有经过允许，登录凭据才会发给网站。
    .next = 如果您信任这个网站，请使用公司账号重新测试（--negotiate）。
    .remedy = 管理员可以在预设文件中列出允许接收票据的主机。
instead-no_certificate = 未测到：网站要求客户端证书
    .summary = 网站只允许出示证书的用户访问。只测到了这次拒绝。
    .next = 请提供您的证书（--cert；Windows 和 macOS 上可用 --system-cert），或向 IT 人员申请。
    .remedy = 服务器的配置会说明它接受哪些颁发者（nginx：ssl_client_certificate）。
instead-wrong_certificate = 未测到：客户端证书被拒绝
    .summary = 证书可能已过期，或颁发者不受该网站信任。
    .next = 请换一张证书，或咨询 IT 人员。
    .remedy = 服务器日志会说明证书为何未通过验证。
instead-denied = 未测到：访问被拒绝
    .summary = 网站或途中的过滤器拒绝了请求（HTTP { $status }）。只测到了这次拒绝。
    .next = 如果浏览器能打开，请通过浏览器登录或粘贴请求；否则请申请访问权限。
    .remedy = 服务器日志会显示请求是否到达，以及被哪条规则拒绝。
instead-missing = 未测到：没有这个页面
    .summary = 网站在这个地址上没有内容（HTTP { $status }）。只测到了它的错误页。
    .next = 请更正地址（最好从浏览器中复制），然后重新测试。
    .remedy = 有些网站对未登录的人也这样应答：请粘贴浏览器中“复制为 cURL”的请求。
instead-used_up = 未测到：链接可能已被用掉
    .summary = 该地址上现在没有内容（HTTP { $status }）。它可能是已被打开过的一次性链接，也许是先前的测试打开的。
    .next = 请获取新的链接，并只测试一次。
    .remedy = 服务器的日志会显示该链接第一次被打开的时间。
instead-wrong_password = 未测到：密码被拒绝
    .summary = 网站没有接受所发送的密码或令牌（HTTP { $status }）。测到的只是这次拒绝。
    .next = 请更正后重新测试。错误次数过多可能导致账户被锁定。
    .remedy = 服务器的日志会说明登录被拒绝的原因。
instead-busy = 未测到：网站暂不受理请求
    .summary = 网站过载、正在维护或限制了请求（HTTP { $status }）。只测到了它的错误页。
    .next = 过几分钟再测。如果仍然如此，请告知网站的运营方。
    .remedy = 检查测试时刻的限流、已占满的工作进程池和失败的健康检查。
instead-server_error = 未测到：网站返回了错误
    .summary = 网站未能生成页面（HTTP { $status }）。只测到了它的错误页。
    .next = 请重新测试。如果错误依旧，请告知网站的运营方。
    .remedy = 查看测试时刻的服务器错误日志。502 或 504 表示网关没有从后端服务器得到正常应答。
instead-proxy_block = 未测到：网站被过滤器拦截
    .summary = 代理或上网过滤器代替网站作了应答，并拒绝放行请求。
    .next = 如果您需要这个网站，请让 IT 人员放行。
    .remedy = 代理的日志会给出测试时刻命中的规则或分类。
instead-proxy_password = 未测到：代理要求用户名和密码
    .summary = 没有用户名和密码，代理不予放行；或者它没有接受所给的用户名和密码。
    .next = 请按 user:password@proxy:port 的形式随代理地址一起提供，然后重新测试。
    .remedy = 代理的日志会说明是否收到了登录信息，以及被拒绝的原因。
instead-proxy_error = 未测到：代理连不上网站
    .summary = 代理返回了它自己的错误页（HTTP { $status }）。
    .next = 请检查地址。如果地址无误，请告知 IT 人员。
    .remedy = 在代理上检查网站的域名能否解析，端口能否连通。
instead-bot_check = 未测到：返回的是人机验证
    .summary = 网站要求证明访问者是真人。只测到了验证页本身。
    .next = 在浏览器中通过验证并在那里测试网页，或从浏览器中粘贴请求。
    .remedy = 在终端中：burstscope page URL --sign-in。网站也可以对这个网络免除验证。
instead-forwarding = 未测到：这个地址只是跳转
    .summary = { $to ->
        [none] 它会把浏览器转到另一个地址。
       *[other] 它会把浏览器转到 { $to }。
    }只测到了这第一步。
    .next = 请测试浏览器最终到达的地址，或把这个地址按网页测试。
    .remedy = 在终端中：burstscope page URL 会像浏览器一样跟随跳转。上传从不跟随到其他地址。
instead-captive_portal = 未测到：网络要求先登录
    .summary = 这个网络似乎用它自己的登录页代替了网站。
    .next = 请先用浏览器登录网络，然后重新测试。
    .remedy = 强制门户只能拦截明文 HTTP，所以请打开一个 http:// 地址来调出登录页。
instead-too_large = 未测到：网站不接受这个大小
    .summary = 网站不接受这么大的上传（HTTP { $status }），所以没有测到速度。
    .next = 请用更小的大小测试。如果确实需要发送这么多，请让网站提高上限。
    .remedy = nginx：client_max_body_size。Apache：LimitRequestBody。IIS：maxAllowedContentLength。代理也可能有自己的上限。
instead-wrong_method = 未测到：这个地址不接受此类请求
    .summary = 网站不允许在这里使用这种请求（HTTP { $status }）。只测到了这次拒绝。
    .next = 请更正地址。如果是上传，请换用另一种方法（PUT 或 POST）。
    .remedy = 浏览器的开发者工具会显示网页自己使用的地址和方法。
instead-unread = 未测到：网站没有接收数据
    .summary = 上传还没传完，网站就已应答，所以没有测到速度。
    .next = 请改用真正接收上传的地址。
    .remedy = 浏览器的开发者工具会显示网页自己使用的地址和方法。
instead-refused = 未测到：网站拒绝了请求
    .summary = 网站返回了错误 { $status }。只测到了这次拒绝。
    .next = 请更正地址，或从浏览器中粘贴请求。
    .remedy = 服务器日志会说明请求哪里有问题。
