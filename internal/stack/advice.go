package stack

import (
	"slices"
	"strings"
)

// advise says what to do about a failed check. It goes by the error's text, since
// MongoDB's driver and nats.go flatten the errors of the network into theirs.
func advise(subject string, err error) string {
	trust := map[string]string{
		"source": "--s3-ca-file", "files": "--s3-ca-file", "nats": "--nats-ca-file", "store": "tlsCAFile in --mongo-uri", "webhook": "SSL_CERT_FILE",
	}
	text := strings.ToLower(err.Error())
	for _, cause := range []struct {
		signs  []string
		advice string
	}{
		{[]string{"unknown authority"}, "The server's certificate is not trusted. Name its authority with " + trust[subject] + "."},
		{[]string{"certificate is valid for", "cannot validate certificate for"}, "Use a host name that the server's certificate has."},
		{[]string{"certificate has expired"}, "Renew the server's certificate, or set this machine's clock."},
		{[]string{"certificate required", "bad certificate"}, "The server wants a client certificate that it trusts."},
		{[]string{"http response to https client", "not look like a tls handshake", "secure connection not available"}, "The server does not speak TLS."},
		{[]string{"http request to an https server"}, "The server speaks TLS: use https."},
		{[]string{"no such host", "server misbehaving"}, "The host name does not resolve from this machine."},
		{[]string{"rsghost"}, "The replica set has not been initiated: run rs.initiate() on one member."},
		{[]string{"replicasetnoprimary"}, "No member is the primary under the name that the set knows it by. For one node, add directConnection=true."},
		{[]string{"connection refused", "no servers available"}, "Nothing listens at that address. Check the host and the port, and that the server runs."},
		{[]string{"signature we calculated"}, "AWS_SECRET_ACCESS_KEY is wrong."},
		{[]string{"access key id you provided"}, "AWS_ACCESS_KEY_ID is wrong."},
		{[]string{"region is wrong"}, "Correct --s3-region, or leave it out."},
		{[]string{"request time and the server's time"}, "Set this machine's clock."},
		{[]string{"access denied"}, "The S3 keys need to list and read the photos, and also to write and delete in the files bucket."},
		{[]string{"no such bucket"}, "Correct --s3-bucket."},
		{[]string{"authorization violation"}, "Give the user and password, or the token, in --nats-url; or use --nats-creds."},
		{[]string{"jetstream not enabled", "no responders"}, "Start nats-server with --jetstream, and allow it for this account."},
		{[]string{"insufficient storage"}, "JetStream needs 768 MiB of storage for the three streams."},
		{[]string{"authentication failed", "requires authentication"}, "Check the user, the password and authSource in --mongo-uri."},
		{[]string{"not authorized on"}, "The MongoDB user needs the readWrite role on this database."},
		{[]string{"socket was unexpectedly closed", "connection reset"}, "The server hung up. It may want TLS, or a client certificate."},
		{[]string{"answered 400", "answered 401", "answered 403"}, "The receiver may have another secret, or a clock that is more than 5 minutes off."},
		{[]string{"answered 3", "answered 404", "answered 405"}, "Correct --webhook-url. Redirects are not followed."},
		{[]string{"deadline exceeded", "timeout"}, "No answer came. Check the address, and any firewall on the way."},
	} {
		if slices.ContainsFunc(cause.signs, func(sign string) bool { return strings.Contains(text, sign) }) {
			return cause.advice
		}
	}
	return ""
}
