translator = "lingua-nord"
