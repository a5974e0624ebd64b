use crate::identity::{Chains, Stored};
use rustls::sign::SigningKey;
use rustls_cng::signer::CngSigningKey;
use rustls_cng::store::{CertStore, CertStoreType};
use std::sync::Arc;

pub fn stored(chains: Chains) -> Result<Vec<Stored>, String> {
    let personal = CertStore::open(CertStoreType::CurrentUser, "my").and_then(|store| store.find_all());
    let stored = personal.map_err(|error| error.to_string())?.into_iter().map(|context| {
        let chain = (chains == Chains::Build).then(|| context.as_chain_der().ok()).flatten();
        let chain =
            chain.filter(|chain| !chain.is_empty()).unwrap_or_else(|| vec![context.as_der().to_vec()]);
        let open_key = move || {
            // Not silently, so that a smart card can ask for its PIN.
            let key = CngSigningKey::new(context.acquire_key(false).ok()?).ok()?;
            Some(Arc::new(key) as Arc<dyn SigningKey>)
        };
        Stored { chain: chain.into_iter().map(Into::into).collect(), open_key: Box::new(open_key) }
    });
    Ok(stored.collect())
}
