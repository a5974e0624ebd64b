import os
import time

import streamlit as st

st.title("Orders")
with st.spinner("Asking the database"):
    time.sleep(float(os.environ["THINK_SECONDS"]))
rows = "".join(f"| {n} | Customer {n} | {n * 37} |\n" for n in range(1, 21))
st.markdown("| Order | Customer | Total |\n|---|---|---|\n" + rows)
