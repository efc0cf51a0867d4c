locals {
  people = ["ines", "jonas", "lena"]
}

module "codes" {
  source  = "./modules/codes"
  lockers = 3
}

resource "local_sensitive_file" "code" {
  count    = 3
  filename = "out/locker-${count.index}.code"
  content  = module.codes.codes[count.index]
}

resource "local_file" "card" {
  count    = 3
  filename = "out/locker-${count.index}.card"
  content  = local.people[count.index]
}
