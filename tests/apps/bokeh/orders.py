import os
import time

from bokeh.plotting import curdoc, figure

time.sleep(float(os.environ["THINK_SECONDS"]))
chart = figure(title="Orders by week", width=900, height=500)
chart.vbar(x=list(range(20)), top=[n * 37 % 101 for n in range(20)], width=0.8)
curdoc().add_root(chart)
