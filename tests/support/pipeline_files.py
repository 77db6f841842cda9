PIPELINE = """
format = 1
job = "discover"
seed = 3
output = "out"
search = { name = "pc", alpha = 0.05 }

[data]
path = "table.csv"
na = [-9]

[knowledge]
tiers = [["a"], ["b", "c"]]
"""
