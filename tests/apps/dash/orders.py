import os

from dash import Dash, Input, Output, dcc, html

app = Dash()
app.layout = [html.H1("Orders"), dcc.Location(id="address"), dcc.Loading(html.Div(id="orders"))]


@app.callback(Output("orders", "children"), Input("address", "pathname"))
def orders(_):
    rows = [html.Tr([html.Td(n), html.Td(f"Customer {n}"), html.Td(n * 37)]) for n in range(1, 21)]
    return html.Table(html.Tbody(rows), style={"width": "100%"})


app.run(host="127.0.0.1", port=os.environ["PORT"])
