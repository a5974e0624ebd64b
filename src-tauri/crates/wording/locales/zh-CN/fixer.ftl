# 在导出的页面中替换同名的文字，因为读它的人不是做测试的人。

-you = 用户
-your = 用户的
-This = 用户的

owner-you = 用户本人
owner-it_staff = 用户单位的 IT 人员
owner-provider = 用户的网络运营商

place-this_computer = 电脑
    .subject = 用户的电脑
    .phrase = 用户的电脑
place-local_network = Wi-Fi 或网线
    .subject = 用户的 Wi-Fi 或网线
    .phrase = 用户的 Wi-Fi 或网线
place-wifi = Wi-Fi
    .subject = 用户的无线网络
    .phrase = 用户的无线网络
place-cable = 网线
    .subject = 用户的局域网
    .phrase = 用户的局域网
place-mobile = 移动网络
    .subject = 用户的移动网络
    .phrase = 用户的移动网络
place-line = 宽带
    .subject = 用户的宽带线路
    .phrase = 用户的宽带线路
place-internet = 互联网
    .subject = 互联网上的某段链路
    .phrase = 运营商之外的互联网
