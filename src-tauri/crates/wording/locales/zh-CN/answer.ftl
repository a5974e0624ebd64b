# 做测试的人。fixer.ftl 中另有说法。
-you = 您
-your = 您的
-This = 这台

## 结论

headline-slower = { $slow } 比 { $fast } 多用了 { $amount }
headline-alike = { $slow } 和 { $fast } 没有实质差别
headline-incomparable = 这两者无法比较
about-side = { $name }：{ $sentence }
side-failed = { $name }：{ $title }。{ $summary }
side-measured = { $name } 用时 { $total }。{ $summary }
both-healthy = 两边都未发现故障。
    .small = 两边都没有值得处理的延迟。
only-small-delays = 只有轻微延迟
ended = { $title }。
sentence-separator = {""}
summed = { $label }（{ $parts } 次之和）
part-of = 差距中有 { $amount } 是因为{ $reason }。
part-all = 差距全是因为{ $reason }。
part-exceeds = { $name } 因{ $reason }多用了 { $amount }。
part-against = 另一方面，{ $name } 因{ $reason }多用了 { $amount }。
gain = 修复后预计用时约 { $fixed }，而不是 { $total }。
list-separator = ；
yes = 是
no = 否
slow-start = 仍在加速（慢启动）

healthy = 时间都花在每次传输必需的几次往返上{ $rtt ->
        [none] {""}
       *[other] ，每次往返 { $rtt }
    }。
    .title = 未发现故障
healthy-small = 时间都花在正常的往返上{ $rtt ->
        [none] {""}
       *[other] ，每次往返 { $rtt }
    }。文件太小，看不出大文件能下载多快。
    .title = 这个小文件未发现故障
too-little = 现有信息太少，无法判断时间花在哪里。
    .more = 完整传输一个 1 MB 以上的文件即可判断。
    .title = 信息不足

doubt-look-alikes = 原因也可能是：{ $causes }。
doubt-candidates = 可能的原因：{ $causes }。

confidence-high = 把握大
confidence-medium = 把握中等
confidence-low = 把握小

owner-you = 您自己
owner-it_staff = 您单位的 IT 人员
owner-provider = 您的网络运营商
owner-site = 网站的管理员
owner-nobody = 暂无法确定

## 不属于故障的差别

reason-size = 文件大小
    .phrase = 文件更大（{ $own } 对 { $other }）
reason-distance = 距离
    .phrase = 距离更远（往返 { $own } 对 { $other }）
reason-first_window = 初始窗口
    .phrase = 初始窗口更小（服务器第一次发送 { $own }，另一方为 { $other }）
reason-handshakes = 握手次数
    .phrase = 传输前的往返更多（{ $own } 次对 { $other } 次）
reason-idle = 请求之间的空闲
    .phrase = 请求之间的停顿
reason-rest = 其他
    .phrase = 其他因素

## 阶段

phase-proxy_discovery = 查找代理
    .meaning = 向系统询问该用哪个代理。
phase-dns = 域名解析
    .meaning = DNS：把网站名称换成地址。
phase-failed_attempts = 失败的尝试
    .meaning = 尝试连接没有应答的地址。
phase-redirects = 重定向
    .meaning = 只是把请求转到别处的那些往返。
phase-connect = 连接
    .meaning = TCP 握手：到服务器的一次往返。
phase-proxy_setup = 建立代理
    .meaning = 请代理开通到网站的隧道。
phase-tls = 加密握手
    .meaning = TLS：验证证书并商定密钥。
phase-login = 登录
    .meaning = 应答代理或网站的身份验证，并为此获取票据。
phase-wait = 等待
    .meaning = 从发出请求到收到应答的第一个字节。
phase-transfer = 传输
    .meaning = 从第一个字节到最后一个字节。
phase-sending = 发送
    .meaning = 从发出第一个字节到服务器收到最后一个字节。
phase-idle = 空闲
    .meaning = 上一个应答与下一个请求之间。
phase-other = 其他
    .meaning = 各阶段之间的零碎时间。

## 数据

figure-bucket_bytes = 突发额度
figure-ceiling_rate = 速度上限（窗口 ÷ 往返时间）
figure-count = 次数
figure-duration_ms = 用时
figure-expected_ms = 应有用时
figure-factor = 倍数
figure-held_ms = 被扣住的时间
figure-line_rate = 线路速率
figure-loss_percent = 丢失
figure-missing_certificates = 缺少的证书
figure-offered_bytes = 通告窗口
figure-period_ms = 周期
figure-queue_ms = 排队
figure-request_bytes = 请求
figure-rounds = 轮数
figure-rtt_ms = 往返时间
figure-segment_bytes = 能通过的最大数据包
figure-size_bytes = 大小
figure-speed_rate = 速度
figure-status = 状态码
figure-window_bytes = 窗口

group-transfer = 传输
group-connection = 连接
group-steps = 跳转与连接尝试
group-certificates = 证书
group-headers = 响应头
group-computer = 本机

fact-size = 大小
fact-speed = 速度
    .meaning = 从第一个字节到最后一个字节的平均值。
fact-rtt = 往返时间
    .meaning = 不排队时，一条消息到服务器再返回所需的时间。
fact-rounds = 突发次数
    .meaning = 服务器发出一批数据，然后等待对方确认收到。
fact-first-byte = 首字节（线路上）
fact-first-byte-app = 首字节（应用程序中）
    .meaning = 加密记录须完整到达才能读取，因此可能晚于线路上的时间。
fact-first-window = 初始窗口
    .meaning = 发送方在收到任何确认之前发出的数据量。
fact-largest-burst = 最大突发
fact-offered = 最大接收窗口
    .meaning = 接收方声明一次最多能接收的数据量。
fact-ceiling = 最大突发 ÷ 往返时间
fact-line = 最窄链路
fact-lost = 丢包数
fact-source = 测试对象
fact-sent = 发送内容
sent = 用 { $method } 发送 { $size } 填充数据
fact-started = 时间（UTC）
fact-evidence = 证据
fact-client = 客户端
fact-server = 服务器
fact-proxy = 代理
fact-status = 状态码
fact-protocol = 协议
fact-tls = 加密
fact-issuer = 证书颁发者
fact-verify = 验证证书
fact-os = 系统
fact-interface = 网络接口
fact-link = 链路速率
fact-vpn = 经过 VPN
fact-mtu = MTU
    .meaning = 该接口能传送的最大数据包。
fact-dns-servers = DNS 服务器
fact-auto-tuning = 接收窗口自动调节

evidence-packets = 抓到的数据包
evidence-socket = 测试自身的连接（未抓包）
interface-wired = 有线
interface-wireless = Wi-Fi
interface-mobile = 移动网络
interface-tunnel = 隧道
interface-loopback = 本机回环
interface-other = 其他
outcome-connected = { $amount } 后连通
outcome-refused = { $amount } 后被拒绝
outcome-unreachable = 无法到达
outcome-no_answer = { $amount } 内无应答
login = { $asker ->
        [proxy] 登录代理
       *[site] 登录网站
    }
    .how = { $scheme ->
        [negotiate] Kerberos
        [ntlm] NTLM
        [basic] Basic
       *[digest] Digest
    }，{ $amount }，其中获取票据用了 { $ticket }
proxy-dead = 没有应答，因此改用下一个代理
repeated = { $why ->
        [login] 为登录而重新请求
       *[http1_required] 改用 HTTP/1.1 重新请求
    }
certificate = 由 { $issuer } 颁发，有效期至 { $expires }
proxy-use = { $address }（{ $kind }），{ $source ->
        [option] 手动指定
        [environment] 来自环境变量
        [script] 来自 PAC 脚本
        [browser] 来自浏览器策略
        [capture] 见于抓包
       *[system] 来自系统设置
    }


## 文本形式的标题

who-can-fix = 谁能解决{ $letter ->
        [none] {""}
       *[other] {" "}{ $letter }
    }：{ $who }
heading-difference = 差距从何而来
heading-total = 总计
heading-verdict = 结论
heading-commands = 自行验证
heading-change = 要改什么
heading-check = 自己验证
heading-request = 在日志中查找
open-in-browser = 用网页浏览器打开此文件，可查看图表和其余证据。
heading-name = 名称
heading-packets = 数据包
heading-ticket = 工单号
heading-note = 备注
heading-resources = 页面中最大的文件
default-connection = * 未用 --connection 指定时，分析这一条。

## 前后对比，页面与文件

headline-fixed = 修复后节省了 { $amount }
story-fixed = 这是同一网站在两个时间的测试。在较晚的一次中，因{ $reason }而损失的时间已经消失{ $times ->
        [none] {""}
       *[other] ，传输速度是之前的 { $times } 倍
    }。
only-one-by =
    .proxy = { $with } 经过了代理，{ $without } 没有，所以差别可能来自代理。
    .vpn = { $with } 经过了 VPN，{ $without } 没有，所以差别可能来自 VPN。
story-broke = 这是同一网站在两个时间的测试。因{ $reason }而损失的时间是较晚的一次新出现的。
story-same = 这是同一网站在两个时间的测试。在较晚的一次中，{ $reason }的问题依然存在。
page-companion = { $name }：页面太小，不足以检验路径，因此还测试了其中的文件 { $file }（{ $size }）。这里显示的是{ $shown ->
        [file] 该文件。页面本身
       *[page] 页面。该文件
    }用时 { $total }。{ $title }。
page-nothing-large = { $name }：该页面上网站自己的文件都不够大，不足以检验路径。

## 重复测试与实验

repeats = 这是 { $runs } 次测试中典型的一次；各次用时在 { $least } 到 { $most } 之间。
first-run-only = 只有第一次测试因{ $reason }而变慢。这很可能是缓存尚未建立，之后的访问不受影响。
comes-and-goes = 有一个时有时无的故障：{ $runs } 次测试中有 { $some } 次因{ $reason }而变慢。
other-slow = 另一条连接也损失了时间：{ $name } 因{ $reason }损失了 { $amount }（连接 { $number }）。
compared-by-speed = 两边都到了时间上限，因此按各自传输 { $size } 所需的时间比较。
headline-by-speed = { $slow } 比 { $fast } 慢：{ $slow-speed } 对 { $fast-speed }
fails-sometimes = { $runs } 次测试中有 { $some } 次失败：{ $reason }。
experiment-parallel = 同时使用多条连接
experiment-pause = 停顿之后再请求
experiment-warm = 复用连接与恢复会话
experiment-addresses = 网站的每个地址
experiment-protocols = HTTP/1.1、HTTP/2 和 HTTP/3
experiment-route = 经代理与直连
experiment-again = 再做一次
prediction = “{ $title }”预测：{ $result }。
effect-confirmed = 实验结果与预测相符：{ $result }。
effect-weakened = 实验结果与预测不符，结论的把握因此降低：{ $result }。
effect-changed = 实验改变了结论：{ $result }。
effect-none = 结果：{ $result }。
result-scales = 连接越多，总速度越高
result-does_not_scale = 连接再多，总速度也不变
result-burst = 停顿之后能通过一阵突发
result-no_burst = 停顿之后也没有突发能通过
result-warm_is_faster = 同一连接上的第二个请求快得多
result-warm_is_no_faster = 同一连接上的第二个请求快不了多少
result-one_is_worse = 其中一个明显更差
result-alike = 它们都差不多
result-persists = 同样的情况再次出现
result-gone = 这种情况没有再出现
result-nothing_to_compare = 这里只有一种途径，无从比较
result-over_budget = 为了不超出流量和时间预算，实验已停止
result-server_busy = 服务器表示繁忙，实验已停止
result-inconclusive = 试验未能完成
trial-connections = 同时 { $label } 条
trial-at_once = 紧接着上一次下载
trial-after_pause = 停顿之后
trial-cold = 新连接
trial-warm = 复用同一连接
trial-resumed = 新连接，恢复了会话
trial-not_resumed = 新连接；服务器不肯恢复会话
trial-address = { $label }
trial-protocol = { $label }
trial-proxy = 经代理
trial-direct = 直连
trial-setup = 首字节 { $value }
trial-each = 每条 { $value }
trial-peak = 最高 { $value }
trial-lost = 重传 { $value } 个数据包
trial-http3 = 只有用时和速度：QUIC 隐藏了突发。
write-to-wire = 从程序写出到上线路
wire-to-read = 从线路到程序读取
