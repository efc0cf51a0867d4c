# Kept until the state holds nothing that was made through it.
provider "aws" {
  alias                       = "tools"
  region                      = "eu-west-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true

  assume_role {
    role_arn = "arn:aws:iam::111111111111:role/terraform"
  }
}

provider "aws" {
  alias                       = "shared"
  region                      = "eu-west-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true

  assume_role {
    role_arn = "arn:aws:iam::111111111111:role/terraform"
  }
}

provider "aws" {
  alias                       = "production"
  region                      = "eu-west-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true

  assume_role {
    role_arn = "arn:aws:iam::222222222222:role/terraform"
  }
}
