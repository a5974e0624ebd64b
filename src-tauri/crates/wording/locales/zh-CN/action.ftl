# What the user did in the browser: a sign-in, a click, a Save.

about-action = 计时对象
    .value = { $kind ->
        [saving] { $name ->
            [none] 保存
           *[other] 保存（“{ $name }”）
        }
       *[clicking] { $name ->
            [none] 一次点击
           *[other] 点击“{ $name }”
        }
    }{ $size ->
        [none] {""}
       *[other] ，发送了 { $size }
    }
about-sign-in = 登录状态
    .yes = 已登录
    .no = 未登录
action-offered-sign-in = 页面提供了登录入口，而测试是在未登录时进行的。如果只在登录后才慢，请先登录再测一次。
browser-notice-watch = 每次测试都会在使用临时配置的浏览器中加载一次页面。每次加载都会联系页面所指定的各个主机，并执行平常访问时会做的事。

failure-sign_in_wanted = 网站要求登录，观察已停止
    .advice = { $detail } 显示的是登录界面，而不是该页面。请重新开始观察并登录（命令行请加 --sign-in）。此前的结果已保留。

cause-slow_upload = 时间花在发送上
    .phrase = 发送得很慢的数据
    .summary = 页面在发送数据，大部分时间花在这上面。
    .next = 请把这份报告交给 IT 人员。
    .remedy =
        把这个速度与线路的上行速度比较；上行往往只有下行的十分之一。
        对允许接收填充数据的地址运行“burstscope upload”，可以区分线路已满、丢包和服务器读取慢。
        网站：先在浏览器中缩小图片再发送，并且只发送有改动的部分。
    .check = 在更快的线路上保存同样的内容，用时应当相应缩短；如果不变，则问题在服务器。
page-slow_upload = 页面以 { $speed } 向 { $host } 发送 { $size }，用了 { $duration }。浏览器看不出这个速度是由{ -your }线路还是由网站决定的。
    .next = 如果这与线路的上行速度相当，只能减小文件或换更快的线路。否则请把这份报告交给 IT 人员。
brief-page-slow_upload = 时间花在向 { $host } 发送数据上
    .sentence = { $size } 以 { $speed } 发出，用了 { $duration }。
