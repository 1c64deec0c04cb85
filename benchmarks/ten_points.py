"""The least that a Streamlit page with a chart can be."""

import plotly.graph_objects as go
import streamlit as st


def chart() -> None:
    top = st.number_input("Top", value=0.0)
    st.plotly_chart(go.Figure(go.Scatter(y=[top + number for number in range(10)])))


def other() -> None:
    st.write("Nothing here")


st.navigation([st.Page(other, title="Other"), st.Page(chart, title="Chart")]).run()
