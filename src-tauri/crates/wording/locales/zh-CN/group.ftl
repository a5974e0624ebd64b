# 还有谁遇到了。$all 次测试中有 $slow 次慢。

factor-vpn =
    .lane = { $value ->
        [none] 经过 VPN
       *[other] 经过 VPN { $value }
    }
    .title = { $value ->
        [none] 经过 VPN 访问 { $site } 很慢
       *[other] 经过其中一个 VPN 访问 { $site } 很慢
    }
    .have = 经过 VPN{ $value ->
        [none] {""}
       *[other] {" "}{ $value }
    } 访问
    .ask = 不使用该 VPN {""}
    .advice = 请转交给 VPN 的管理者。让 { $site } 不走 VPN，这些人应该就不会再慢。
factor-proxy =
    .lane = { $value ->
        [none] 经过代理
       *[other] 经过代理 { $value }
    }
    .title = { $value ->
        [none] 经过代理访问 { $site } 很慢
       *[other] 经过其中一个代理访问 { $site } 很慢
    }
    .have = { $value ->
        [none] 经过代理访问
       *[other] 经过代理 { $value } 访问
    }
    .ask = 不使用该代理
    .advice = 请转交给代理的管理者。让 { $site } 绕过代理，这些人应该就不会再慢。
factor-ipv6 =
    .lane = 使用 IPv6
    .title = 通过 IPv6 访问 { $site } 很慢
    .have = 使用 IPv6 访问
    .ask = 只有 IPv4 {""}
    .advice = 请转交给网络管理人员和网站。如果其他网站的 IPv6 很快，则应由该网站修复。
factor-address =
    .lane = 连到 { $value }
    .title = { $site } 的一台服务器很慢
    .have = 连到 { $value } 这个地址
    .ask = 连到该网站其他地址
    .advice = 请转交给 { $site } 的运营者。他们可以修复 { $value }，或把它从 DNS 中去掉。
factor-wifi =
    .lane = 使用 Wi-Fi
    .title = 通过 Wi-Fi 访问 { $site } 很慢
    .have = 使用 Wi-Fi 上网
    .ask = 使用网线
    .advice = 请他们改用网线，并转交给 Wi-Fi 的管理者。
factor-location =
    .lane = { $value }
    .title = 从“{ $value }”访问 { $site } 很慢
    .have = 在“{ $value }”
    .ask = 在其他地点
    .advice = 请转交给“{ $value }”的网络管理者。
factor-resolver =
    .lane = 使用 DNS 服务器 { $value }
    .title = 使用某个 DNS 服务器时 { $site } 很慢
    .have = 使用 { $value } 这个 DNS 服务器
    .ask = 使用其他 DNS 服务器
    .advice = 请转交给该 DNS 服务器的管理者。
factor-direct =
    .lane = 不经过 VPN 或代理
    .title = 不经过 VPN 或代理时 { $site } 很慢
    .have = 直接访问网站
    .ask = 经过 VPN 或代理
    .advice = 请他们暂时使用 VPN 或代理，并转交给网站和他们的运营商。
factor-hours =
    .lane = { $value }
    .title = { $site } 在一天中的某个时段很慢
    .have = 在 { $value } 测试
    .ask = 能在其他时段测试
    .advice = 请转交给 { $site } 的运营者，并向他们和网络管理人员了解该时段在运行什么。

group-split = 慢的 { $slow-with } 人都{ $have }；快的 { $without } 人都不是。
    .partly = { $have }的 { $with } 人中有 { $slow-with } 人慢，其余 { $without } 人中有 { $slow-without } 人慢。

group-shared = { $title }
    .sentence = { $split }
    .advice = { $advice }
group-site = { $site } 本身很慢
    .sentence = { $all } 次测试中有 { $slow } 次慢，且都有这一情形：{ $cause }。
    .advice = 请连同一份慢的报告，转交给 { $site } 的运营者。
group-all_alike = { $all } 人中有 { $slow } 人慢，情形相同
    .sentence = { $cause }。{ $have ->
        [none] 他们可能都在同一个网络，所以问题可能在该网络，也可能在网站。
       *[other] 他们都{ $have }，所以问题可能在此，也可能在网站。
    }
    .advice = 请一位{ $ask ->
        [none] 在其他网络
       *[other] { $ask }
    }的人测一次。
group-only_one = 只有 { $who } 慢
    .sentence = { $site } 只对这一个人慢，其他人都快：{ $cause }。
    .advice = 请在表格中打开这份报告，其中写明了谁能解决。
group-same_cause = { $all } 人中有 { $slow } 人慢，但看不出他们有何不同
    .sentence = 多数人的问题相同：{ $cause }。
    .advice = 请一位慢的和一位快的同时测试。若两人结果相同，则问题是时有时无的。
group-different_causes = { $all } 人中有 { $slow } 人慢，原因各不相同
    .sentence = VPN、代理、地点、服务器和时段都不能把慢的人区分出来。
    .advice = 请逐个处理。每份报告都写明了谁能解决。
group-none_slow = 这些人访问 { $site } 都不慢
    .sentence = 这 { $all } 次测试一般用时 { $quick-time }。
    .advice = 请反映问题的人在变慢的当时测一次。
group-too_few = { $all } 人中有 { $slow } 人慢，人数太少，还看不出原因
    .sentence = { $split ->
        [none] 需要好几个人的测试，才能看出慢的人有什么共同点。
       *[other] { $split }这也可能是巧合。
    }
    .advice = { $ask ->
        [none] 请慢的用户身边的一位同事，以及一位在其他网络的人各测一次。
       *[other] 请再找两位{ $have }的人，以及一位{ $ask }的人各测一次。
    }

group-times = 慢的测试一般用时 { $slow-time }，其余的 { $quick-time }。
group-alongside = 这些人同时也都{ $list }，所以原因也可能在此。
group-one-cause = 慢的报告结论都是：{ $cause }。
group-failed = 有 { $count } 次测试失败，算作慢。
group-uncounted = 有 { $count } 次测试测的是别的内容，没有计入。
group-unread = 这些文件无法读取：{ $list }。
group-and-more = { $named } 及另外 { $more } 个
group-cause = { $cause }（{ $slow }）
group-no-fault = 慢，但未发现故障
group-other-test = 未计入：{ $site } 的{ $kind ->
        [page] 页面
        [action] 操作
        [upload] 上传
       *[download] 下载
    }
group-lane =
    .others = 其他人
    .unknown = 不详
    .slow = 慢
    .quick = 快
group-column =
    .who = 谁
    .where = 地点
    .route = 路径
    .when = 时间（{ $zone }）
    .time = 用时
    .cause = 原因
