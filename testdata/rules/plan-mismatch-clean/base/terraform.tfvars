size  = "large"
zones = ["c", "a", "b"]
