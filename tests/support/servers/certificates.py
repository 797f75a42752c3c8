"""Throw-away certificates."""

import ipaddress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID


@dataclass
class Identity:
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @property
    def certificate_pem(self):
        return self.certificate.public_bytes(serialization.Encoding.PEM)

    @property
    def key_pem(self):
        return self.key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        )

    def write(self, folder, stem):
        certificate, key = folder / f"{stem}.crt", folder / f"{stem}.key"
        certificate.write_bytes(self.certificate_pem)
        key.write_bytes(self.key_pem)
        return certificate, key


def issue(name, *, by=None, group=None, expires=None, host="localhost"):
    """A certificate for loopback, signed `by` an authority; without one, an authority."""
    key = ec.generate_private_key(ec.SECP256R1())
    expires = expires or datetime.now(UTC) + timedelta(days=365)
    attributes = {NameOID.COMMON_NAME: name, NameOID.ORGANIZATION_NAME: group}
    subject = x509.Name([x509.NameAttribute(oid, text) for oid, text in attributes.items() if text])
    signer = by.key if by else key
    loopback = [x509.IPAddress(ipaddress.ip_address(text)) for text in ("127.0.0.1", "::1")]
    builder = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(by.certificate.subject if by else subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(min(expires, datetime.now(UTC)) - timedelta(days=400))
        .not_valid_after(expires)
        .add_extension(x509.BasicConstraints(ca=by is None, path_length=None), True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host), *loopback]), False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False
        )
        .add_extension(x509.KeyUsage(True, *[False] * 4, by is None, *[False] * 3), True)
    )
    return Identity(builder.sign(signer, hashes.SHA256()), key)
