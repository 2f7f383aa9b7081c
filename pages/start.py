from neurons.ui.navigation import open_page

open_page()
