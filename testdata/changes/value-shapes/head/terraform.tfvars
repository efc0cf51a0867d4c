greeting = "Welcome back"
