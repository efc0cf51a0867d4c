translator = "verba-bureau"
