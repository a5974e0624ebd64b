import asyncio
import os

from nicegui import ui


@ui.page("/")
async def orders():
    ui.label("Orders").classes("text-h4")
    spinner = ui.spinner(size="lg")
    await ui.context.client.connected(timeout=60)
    await asyncio.sleep(float(os.environ["THINK_SECONDS"]))
    spinner.delete()
    rows = [{"order": n, "customer": f"Customer {n}", "total": n * 37} for n in range(1, 21)]
    ui.table(rows=rows).classes("orders w-full")


ui.run(host="127.0.0.1", port=int(os.environ["PORT"]), show=False, reload=False)
