import sqlite3

with sqlite3.connect("office.db") as office:
    office.execute("create table orders (id integer primary key, customer text, total integer)")
    office.executemany("insert into orders values (?, ?, ?)", [(n, f"Customer {n}", n * 37) for n in range(200)])
