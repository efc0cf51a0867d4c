# __generated__ by Terraform
# Please review these resources and move them into your main configuration files.

# __generated__ by Terraform from "x"
resource "terraform_data" "g" {
  input = "x"
}

import {
  to = terraform_data.g
  id = "x"
}

