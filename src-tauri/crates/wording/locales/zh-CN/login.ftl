cause-slow_login = 登录慢
    .phrase = 公司账户登录慢
    .summary = 真正的请求还没发出，公司账户的自动登录就用了 { $duration }。
    .summary-more = { $party ->
        [server] 网站在登录的每一步都很慢。
       *[other] 时间花在等待公司的域控制器或代理。
    }
    .next = { $party ->
        [server] 请把这份报告发给网站管理员。
       *[other] 请再测一次：票据会保留数小时，只有首次访问需要等待。若一直很慢，请把这份报告交给 IT 人员。
    }
    .remedy = { $party ->
        [server]
            检查服务器的负载，以及它访问域控制器的速度。
            注册网站的服务主体名称（setspn -S HTTP/NAME ACCOUNT）以使用 Kerberos：NTLM 在每个连接上都要多一次往返。
       *[other]
            确认电脑分配到的是就近的域控制器（Windows：nltest /dsgetdc:DOMAIN），且 DNS 中没有失效的域控制器。
            确认到域控制器的 88 端口（TCP 和 UDP）畅通，VPN 上也是如此。
            若票据来得很快，请检查代理的认证程序和负载。
    }
    .check = 按时间在域控制器和要求登录的一方的日志中查找这次登录。若两者都很快，则延迟在去往它们的途中。

caveat-own_certificate_check = Burstscope 自己验证证书用了 { $duration }，很可能是在联网查询证书是否已被吊销。浏览器一般不这样做，因此这段时间计入总时间，但不是任何一方的问题。
