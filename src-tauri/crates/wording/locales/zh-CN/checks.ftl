# 负责解决的人如何找到该请求，并核实结论。

log-time = 时间
    .value = { $at }，历时 { $took }
log-message = 等待其消息
log-request = 请求
log-server = 连到
log-proxy = 经过代理
log-timing-alone = Server-Timing（重测时）
log-slowest-step = 按服务器自己的计时，“{ $name }”用了 { $took }。

command-wireshark = Wireshark 过滤器
    .meaning = 只显示这一条连接。经过 NAT 时请去掉第二个端口。
command-label = { $where ->
        [server] 在服务器上或其旁边
       *[user] 在{ -your }网络中
    }{ $variant ->
        [none] {""}
        [proxy] ，经过代理
        [direct] ，不经过代理
        [large] ，大的 ping
        [small] ，小的 ping
       *[other] ，使用 { $variant }
    }（{ $system }）
command-upload = 它会再发送同样多的填充数据，服务器可能会保存。
command-proxy = 请把 PROXY 换成代理的地址。
command-ping = 如果完全没有应答，说明该地址不理会 ping，这就说明不了问题。

check-same-answer = 只有像测试时一样显示状态 { $status }{ $size ->
        [none] {""}
       *[other] 、大小约 { $size }
    }，结果才算数。
check-again = 在同一网络和另一网络上分别请求该地址。如果只有前者出错，问题就在途中，而不在网站。
check-probes-loss = 应有一部分 ping 丢失。若全部都有应答，则不支持此结论。
check-probes-queue = 在传输期间运行。传输期间往返时间应当上升。若一直平稳，则不支持此结论。
check-in-log = 报告中没有登录信息、查询参数和请求体，因此无法据此重发这个请求。请改在服务器日志中找到它。状态应相同，用时应相近；若那里用时很短，则延迟在服务器之外。
check-in-capture = 在服务器上抓取一次传输，并用 Burstscope 打开。结论应当相同；若不同，则原因在两端之间的设备上。
check-elsewhere = 换一个网络再测。若同样慢，则此结论有误。
check-without-script = 手动设置代理，不用脚本或自动检测，然后再测。若等待同样久，则此结论有误。

remedy-foreign-host = 如果 { $host } 不归您管理，请让页面不再等它：用 async 加载它的文件，或改由您自己的主机提供。其余各项供它的运营者参考。
