import os
import time

import gradio as gr


def orders():
    time.sleep(float(os.environ["THINK_SECONDS"]))
    rows = "".join(f"| {n} | Customer {n} | {n * 37} |\n" for n in range(1, 21))
    return "| Order | Customer | Total |\n|---|---|---|\n" + rows


with gr.Blocks(title="Orders") as app:
    gr.Markdown("# Orders")
    app.load(orders, outputs=gr.Markdown(elem_id="orders", min_height=200))

app.launch(theme=gr.themes.Base(font=["sans-serif"], font_mono=["monospace"]), ssr_mode=False)
