# A game is one folder and one line here. Where two claim a file, the earlier one gets it.
diorama_game(warcraft)
diorama_game(wow)
diorama_game(ecstatica)
diorama_game(idtech)
