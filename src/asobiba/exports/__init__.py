"""Files for other tables: a PDF, a print shop's pictures, Udonarium and Tabletop Simulator.

A browser draws them from the templates of the screen and the printed sheets. Start at `making.py`.
"""
