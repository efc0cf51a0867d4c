package disclose

import (
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

var (
	// ownSecretWords end the names that people give to secrets. In a schema they mostly end other names.
	ownSecretWords = setOf(`pass pwd pin salt dsn authorization`)
	// formWords may follow a secret's name, and only say which form it has: client_secret_value, SECRET_KEY_BASE.
	formWords = setOf(`value base base64 b64 hash`)
	// secretKeyKinds and plainKeyKinds stand before "key". Any other key is a secret only if its name is in capitals,
	// as in an environment.
	secretKeyKinds = setOf(`app application auth client encryption integration service signing subscription webhook`)
	plainKeyKinds  = setOf(`cache hash idempotency label object partition public range s3 sort state tag topology`)
	// referenceNames hold the name of a stored secret, or of a part of one, and not its text.
	referenceNames = setOf(`existingsecret imagepullsecret name secretname key namespace arn version valuefrom`)
	// settingWords switch a feature on or off, whatever it is called: require_password = "yes".
	settingWords = setOf(`true false yes no on off none enabled disabled required optional`)
)

// namesSecret reports whether a value of that name is a secret. own is set for a name that people chose.
func namesSecret(name string, own bool) bool {
	if !own {
		return plan.NamesSecret(name)
	}
	rest, last := cutLastWord(name)
	if formWords[last] && rest != "" {
		name = rest
		rest, last = cutLastWord(name)
	}
	_, kind := cutLastWord(rest)
	switch {
	case namesReference(name):
		return false
	case plan.NamesSecret(name), ownSecretWords[last], last == "passwords", last == "secrets":
		return true
	}
	return last == "key" && (secretKeyKinds[kind] || strings.HasSuffix(name, "_KEY") && !plainKeyKinds[kind])
}

func namesReference(name string) bool {
	return referenceNames[strings.ToLower(strings.ReplaceAll(name, "_", ""))]
}

// cutLastWord returns what stands before a name's last word, and that word in small letters.
func cutLastWord(name string) (rest, last string) {
	i := strings.LastIndexAny(name, "_-.")
	return name[:max(i, 0)], strings.ToLower(name[i+1:])
}
