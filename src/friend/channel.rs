//! One TCP connection, encrypted by Noise with the invitation's secret as its pre-shared key.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use snow::{HandshakeState, StatelessTransportState};

use super::invitation::Secret;
use super::message::{LONGEST_MESSAGE, Message};

/// Each side's first bytes. Every version of the protocol starts like this, and has its own number.
const GREETING: &[u8; 16] = b"tilefall live 1\n";
const ANY_VERSION: &[u8] = b"tilefall live ";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// What encryption adds to a message.
const TAG_BYTES: usize = 16;
const HANDSHAKE_BYTES: usize = 32 + TAG_BYTES;
/// A line that brings nothing for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(6);

/// Why a connection did not become a channel. The words follow its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandshakeError {
    #[error("does not answer as Tilefall does")]
    NotTilefall,
    #[error("has another version of Tilefall, so one of you has to upgrade")]
    OtherVersion,
    #[error("does not know this invitation, so ask for a new one")]
    WrongSecret,
    #[error("cut the connection, so try again")]
    Cut,
}

pub struct Channel {
    pub writer: ChannelWriter,
    pub reader: ChannelReader,
}

pub struct ChannelWriter(Half);
pub struct ChannelReader(Half);

/// One direction of a channel.
struct Half {
    stream: TcpStream,
    cipher: Arc<StatelessTransportState>,
    /// The messages so far, which is the next one's nonce.
    count: u64,
}

impl Channel {
    /// Shakes hands on a connection that has been through [`greet`].
    pub fn open(stream: TcpStream, secret: Secret, is_host: bool) -> Result<Self, HandshakeError> {
        Self::shake_hands(stream, secret, is_host).map_err(|error| match error.kind() {
            // A host's refusal is no frame, and another secret fails to decrypt.
            ErrorKind::InvalidData | ErrorKind::Other => HandshakeError::WrongSecret,
            _ => HandshakeError::Cut,
        })
    }

    fn shake_hands(mut stream: TcpStream, secret: Secret, is_host: bool) -> io::Result<Self> {
        let mut noise = start_noise(secret, is_host).map_err(io::Error::other)?;
        let mut frame = [0; 2 * HANDSHAKE_BYTES];
        while !noise.is_handshake_finished() {
            if noise.is_my_turn() {
                let length = noise.write_message(&[], &mut frame).map_err(io::Error::other)?;
                write_frame(&mut stream, &frame[..length])?;
            } else {
                let received = read_frame(&mut stream, HANDSHAKE_BYTES)?;
                noise.read_message(&received, &mut frame).map_err(io::Error::other)?;
            }
        }
        let cipher = Arc::new(noise.into_stateless_transport_mode().map_err(io::Error::other)?);
        let writer = ChannelWriter(Half { stream: stream.try_clone()?, cipher: Arc::clone(&cipher), count: 0 });
        Ok(Self { writer, reader: ChannelReader(Half { stream, cipher, count: 0 }) })
    }
}

/// Checks that the other end speaks this version of the protocol.
pub fn greet(stream: &mut TcpStream) -> Result<(), HandshakeError> {
    let greeting = swap_greetings(stream).map_err(|error| match error.kind() {
        // This is how a closed port looks through a tunnel.
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => HandshakeError::Cut,
        _ => HandshakeError::NotTilefall,
    })?;
    if !greeting.starts_with(ANY_VERSION) {
        return Err(HandshakeError::NotTilefall);
    }
    if greeting == *GREETING { Ok(()) } else { Err(HandshakeError::OtherVersion) }
}

fn swap_greetings(stream: &mut TcpStream) -> io::Result<[u8; GREETING.len()]> {
    // On some systems an accepted connection is non-blocking if its listener is.
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(LONGEST_SILENCE))?;
    stream.set_write_timeout(Some(LONGEST_SILENCE))?;
    stream.write_all(GREETING)?;
    let mut greeting = [0; GREETING.len()];
    stream.read_exact(&mut greeting)?;
    Ok(greeting)
}

fn start_noise(secret: Secret, is_host: bool) -> Result<HandshakeState, snow::Error> {
    let builder = snow::Builder::new(NOISE.parse()?).prologue(GREETING)?.psk(0, &secret.0)?;
    if is_host { builder.build_responder() } else { builder.build_initiator() }
}

fn write_frame(stream: &mut TcpStream, frame: &[u8]) -> io::Result<()> {
    stream.write_all(&[&(frame.len() as u16).to_be_bytes(), frame].concat())
}

fn read_frame(stream: &mut TcpStream, longest: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > longest {
        return Err(ErrorKind::InvalidData.into());
    }
    let mut frame = vec![0; length];
    stream.read_exact(&mut frame)?;
    Ok(frame)
}

impl ChannelWriter {
    pub fn send(&mut self, message: &Message) -> io::Result<()> {
        let Half { stream, cipher, count } = &mut self.0;
        let plain = message.write();
        let mut frame = vec![0; plain.len() + TAG_BYTES];
        cipher.write_message(*count, &plain, &mut frame).map_err(io::Error::other)?;
        *count += 1;
        write_frame(stream, &frame)
    }

    pub fn shut_down(&self, how: Shutdown) {
        let _ = self.0.stream.shutdown(how);
    }
}

impl ChannelReader {
    /// Waits for a message. Returns `None` for one that arrived intact and makes no sense.
    pub fn receive(&mut self) -> io::Result<Option<Message>> {
        let Half { stream, cipher, count } = &mut self.0;
        let frame = read_frame(stream, LONGEST_MESSAGE + TAG_BYTES)?;
        let mut plain = vec![0; frame.len()];
        let length = cipher.read_message(*count, &frame, &mut plain).map_err(io::Error::other)?;
        *count += 1;
        Ok(Message::read(&plain[..length]))
    }
}
